#!/usr/bin/env python3
"""Build the download for this system: one archive in dist/, which runs with no Python."""

import subprocess
import sys

from environment import PYTHON, ROOT, prepare

if __name__ == "__main__":
    prepare(extra="package")
    sys.exit(subprocess.call([PYTHON, "-m", "bundle.build"], cwd=ROOT / "scripts"))
