#!/usr/bin/env python3
"""Set up whatever is missing, then start the playground with these arguments."""

import os
import subprocess
import sys

from environment import PYTHON, prepare

if __name__ == "__main__":
    arguments = sys.argv[1:]
    prepare(qt=arguments[:1] != ["train"])
    # -P keeps the user's own files, such as a numbers.py beside the data, from being imported.
    command = [str(PYTHON), "-P", "-m", "playground", *arguments]
    if os.name == "nt":  # There, exec neither waits nor quotes its arguments.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
