#!/usr/bin/env python3
"""Set up whatever is missing, then start the playground with these arguments."""

import os
import subprocess
import sys
from pathlib import Path

from environment import PYTHON, prepare

if __name__ == "__main__":
    arguments = sys.argv[1:]
    prepare(qt=arguments[:1] not in (["train"], ["sweep"]))
    # -P keeps the user's own files, such as a numbers.py beside the data, from being imported.
    command = [str(PYTHON), "-P", "-m", "playground", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    elif not arguments or (len(arguments) == 1 and Path(arguments[0]).is_file()):
        # The window alone is wanted. The console of a double-click closes when this script ends.
        subprocess.Popen([PYTHON.with_name("pythonw.exe"), *command[1:]])
    else:  # On Windows, exec neither waits nor quotes its arguments.
        sys.exit(subprocess.call(command))
