"""The benchmark runs, on its own display. No time is asserted."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

BENCH = Path(__file__).parents[2] / "scripts" / "bench.py"


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would take over the screen.")
def test_a_gesture_is_measured_beside_the_drag_and_the_drag_beside_its_baseline():
    options = ["--only", "tools", "--sizes", "40", "--seed", "7", "--quick", "--json"]
    done = subprocess.run([sys.executable, BENCH, *options], capture_output=True, timeout=100)
    assert done.returncode == 0, done.stderr.decode()
    result = json.loads(done.stdout)
    rows = {row["name"]: row for row in result["rows"]}
    drag = rows["RBF drag, median"]
    assert result["seed"] == 7
    assert drag["verdict"] == ("met" if drag["peer"] >= 8 * drag["value"] else "missed")
    for name in ("pan", "zoom", "brush"):
        assert rows[name]["size"] == 40
        assert rows[name]["ratio"] == pytest.approx(rows[name]["value"] / drag["value"])
        assert 0 < rows[name]["first_paint"] <= rows[name]["value"]
