"""LIBSVM's sparse format: each line is `label index:value ...`, and what is left out is zero."""

import re
from collections.abc import Callable

from playground.files.errors import FileError
from playground.files.tables.cells import Row, shortened
from playground.files.tables.limits import check_shape
from playground.i18n import tr

_LINE = re.compile(r"\s*[-+]?[\d.]+(?:[eE][-+]?\d+)?(?:\s+qid:\d+)?(?:\s+\d+:[^\s:,;]+)++\s*(#.*)?")
_PAIR = re.compile(r"(\d{1,9}):(\S+)")


def is_libsvm(lines: list[str]) -> bool:
    sample = [line for line in lines[:200] if ":" in line and not line.startswith("#")]
    return 2 * sum(bool(_LINE.fullmatch(line)) for line in sample) > len(sample)


def libsvm_rows(lines: list[str], progress: Callable[[float], None]) -> tuple[Row, list[Row]]:
    """The names and the full rows. The label goes last, so that feature k is column k."""
    labels: list[str] = []
    points: list[dict[int, str]] = []
    first, last = 1, 0  # Some programs count the features from 0.
    for done, line in enumerate(lines):
        if words := line.partition("#")[0].split():
            point = _point(words[1:], row=len(points) + 1)
            labels.append(words[0])
            points.append(point)
            first, last = min([first, *point]), max([last, *point])
            check_shape(len(points), last - first + 2)
        if done % 4096 == 0:
            progress(done / len(lines))
    indices = range(first, last + 1)
    rows = [
        [*(point.get(index, "0") for index in indices), label]
        for point, label in zip(points, labels, strict=True)
    ]
    return [*(f"x{index}" for index in indices), "label"], rows


def _point(words: list[str], row: int) -> dict[int, str]:
    point: dict[int, str] = {}
    for word in words:
        pair = _PAIR.fullmatch(word)
        if pair and int(pair[1]) not in point:
            point[int(pair[1])] = pair[2]
        elif not word.startswith("qid:"):
            raise FileError(
                tr(
                    "Row {row} has “{word}”, but LIBSVM's format needs index:value, "
                    "with each index once.",
                    row=row,
                    word=shortened(word),
                )
            )
    return point
