"""The wheel is built, installed in a folder of its own, and used from outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def python(*arguments, **how):
    return subprocess.check_output([sys.executable, *arguments], encoding="utf-8", **how)


def files_in(package):
    found = (path for path in package.rglob("*") if path.is_file())
    return {path.relative_to(package) for path in found if "__pycache__" not in path.parts}


def test_the_wheel_opens_the_window_with_all_its_resources(tmp_path):
    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    (wheel,), site = tmp_path.glob("*.whl"), tmp_path / "site"
    python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel)
    assert files_in(site / "playground/resources") == files_in(ROOT / "playground/resources")

    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
    used = python(Path(__file__).with_name("tour.py"), cwd=tmp_path, env=environment)
    assert Path(used.strip()) == site / "playground"
