"""The rows as a table, or as JSON."""

import json
import os
import platform
import re
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

from benchmarks.rows import Row, Rule

PACKAGES = ("numpy", "PySide6-Essentials", "pyqtgraph", "scikit-learn", "matplotlib")
HEADINGS = ("what", "points", "measured", "first paint", "peer", "ratio", "target", "", "note")
KEY = """\
A frame lasts from the input event until the present answer is painted and flushed. The first paint
may still show the last answer. Frames are medians, as a geometric mean over the shapes of data.
sliced: the answer is late, but the first paint meets the target.  >: the wait was given up."""


def machine() -> dict[str, str]:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    return {
        "processor": f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores",
        "system": platform.platform(),
        "Python": platform.python_version(),
        **{package: version(package) for package in PACKAGES},
    }


def with_peers(rows: list[Row]) -> list[Row]:
    """Fill in the peers that other processes measured."""
    values = {(row.name, row.size): row.value for row in rows}
    return [
        replace(row, peer=values.get((row.peer_name, row.peer_size))) if row.peer_size else row
        for row in rows
    ]


def as_json(seed: int, rows: list[Row]) -> str:
    listed = [asdict(row) | {"ratio": row.ratio, "verdict": row.verdict} for row in rows]
    return json.dumps({"seed": seed, "machine": machine(), "rows": listed}, indent=1)


def as_table(seed: int, rows: list[Row]) -> str:
    cells = [HEADINGS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in cells]
    about = "; ".join(f"{name} {value}" for name, value in machine().items())
    return "\n".join([f"seed {seed}; {about}", "", *lines, "", KEY])


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _cells(row: Row) -> tuple[str, ...]:
    def amount(value: float | None) -> str:
        return "" if value is None else f"{figure(value)} {row.unit}".strip()

    ratio = f"{figure(row.ratio)}×" if row.ratio else ""
    target = ""
    if row.target:
        rule, limit = row.target.rule, row.target.limit
        target = f"≤ {amount(limit)}" if rule is Rule.AT_MOST else f"≤ {limit:g}×"
        if rule is Rule.FASTER:
            target = f"≥ {limit:g}× faster"
    if row.ratio and (row.target.rule is Rule.FASTER if row.target else row.ratio < 1):
        ratio = f"{figure(1 / row.ratio)}× faster"
    peer_name = f"at {row.peer_size:,}" if row.peer_name == row.name else row.peer_name
    return (
        row.name,
        f"{row.size:,}" if row.size else "",
        (">" if row.capped else "") + amount(row.value),
        amount(row.first_paint),
        f"{amount(row.peer)} ({peer_name})" if row.peer else "",
        ratio,
        target,
        row.verdict,
        row.note,
    )
