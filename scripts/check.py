#!/usr/bin/env python3
"""Set up whatever is missing, then run every check and test. Any arguments go to pytest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PYTHON, ROOT, prepare

ON_EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
STATIC_CHECKS = {
    "ruff check": ["-m", "ruff", "check", "."],
    "ruff format": ["-m", "ruff", "format", "--check", "."],
    "lint-imports": ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    "mypy": ["-m", "mypy"],
}


def static_check(arguments: list[str]) -> subprocess.CompletedProcess[bytes]:
    """Its output is held back, so that it does not run into pytest's."""
    return subprocess.run(
        [PYTHON, *arguments],
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each test's process would compile afresh.
    prepare(extra="dev")
    with ThreadPoolExecutor(1) as beside_pytest:
        results = beside_pytest.map(static_check, STATIC_CHECKS.values())
        pytest = [str(PYTHON), "-m", "pytest", *ON_EVERY_CORE, *sys.argv[1:]]
        statuses = {"pytest": subprocess.call(pytest, cwd=ROOT)}
        for name, result in zip(STATIC_CHECKS, results, strict=True):
            statuses[name] = result.returncode
            print(f"{name}: {'FAILED' if result.returncode else 'ok'}", flush=True)
            if result.returncode:
                sys.stdout.buffer.write(result.stdout)
    failed = [name for name, status in statuses.items() if status]
    print("Failed: " + ", ".join(failed) if failed else "All checks passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
