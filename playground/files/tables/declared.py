"""The text formats that declare their columns: Weka's ARFF and Orange's .tab."""

import re
from dataclasses import replace

from playground.files.errors import FileError
from playground.files.tables.cells import Row, as_cell, shortened
from playground.files.tables.layout import Layout, squared
from playground.files.tables.limits import MAX_OTHER_LINES, check_shape
from playground.files.tables.table import Kind, Role
from playground.i18n import tr

_ORANGE_KINDS = {
    **dict.fromkeys(["c", "continuous", "numeric"], Kind.NUMBER),
    **dict.fromkeys(["d", "discrete", "categorical"], Kind.CATEGORY),
    **dict.fromkeys(["t", "time"], Kind.DATE),
    **dict.fromkeys(["s", "string", "text"], Kind.TEXT),
}
_ORANGE_ROLES = {
    **dict.fromkeys(["c", "class"], Role.TARGET),
    **dict.fromkeys(["m", "meta", "i", "ignore", "w", "weight"], Role.UNUSED),
}
# liac-arff rounds integers down, and knows neither ranges nor dates.
_ARFF_NUMBER = re.compile(r"\s(integer|real|numeric)(\s*[\[(].*)?$", re.IGNORECASE)
_ARFF_DATE = re.compile(r"""\sdate(\s+(["'].*["']|[^\s{}]*yy\S*))?$""", re.IGNORECASE)


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line[:1] not in "%"), "")
    return first.lower().startswith("@relation")


def arff_layout(lines: list[str]) -> Layout:
    import arff

    attributes = sum(line.lstrip().lower().startswith("@attr") for line in lines)
    check_shape(len(lines) - MAX_OTHER_LINES, attributes)
    try:
        content = arff.load(map(_plain_arff, lines))
    except (arff.ArffException, ValueError, TypeError) as error:
        line = shortened(lines[max(getattr(error, "line", 0), 0) - 1].strip())
        raise FileError(
            tr(
                "The line “{line}” is not valid ARFF, or does not fit the declared attributes.",
                line=line,
            )
        ) from None
    kinds = {
        i: Kind.CATEGORY if isinstance(declared, list) else Kind.NUMBER
        for i, (_, declared) in enumerate(content["attributes"])
        if declared != "STRING"
    }
    names = [name for name, _ in content["attributes"]]
    lowered = [name.lower() for name in names]
    target = lowered.index("class") if "class" in lowered else len(names) - 1  # As in Weka
    rows = [list(map(as_cell, row)) for row in content["data"]]
    return replace(squared(names, rows, []), kinds=kinds, roles={target: Role.TARGET})


def _plain_arff(line: str) -> str:
    if not line.lstrip().startswith("@"):
        return line
    line = " ".join(line.replace("{", " {", 1).split())
    if line.lower().startswith("@relation"):
        return "@relation table"  # Its name is not needed, and often lacks its quotes.
    if line.endswith("}") and not re.search("""["']""", line[line.find("{") :]):
        return re.sub(r" ?, ?", ",", line)
    return _ARFF_DATE.sub(" string", _ARFF_NUMBER.sub(" numeric", line))


def is_orange(lines: list[str]) -> bool:
    """Under the names come a row of kinds, and a row of roles that may be empty."""
    if len(lines) < 3 or "\t" not in lines[0]:
        return False
    kinds, roles = ([cell.strip() for cell in line.split("\t")] for line in lines[1:3])
    if _are_roles(roles) and any(kinds):  # A category may list its values in place of its kind.
        return all(kind in _ORANGE_KINDS or " " in kind or not kind for kind in kinds)
    return set(kinds) <= set(_ORANGE_KINDS) and not set(roles) <= set(_ORANGE_KINDS)


def _are_roles(row: Row) -> bool:
    """Words like colour=red may stand beside them."""
    return all(word in _ORANGE_ROLES or "=" in word for cell in row for word in cell.split())


def orange_layout(rows: list[Row]) -> Layout:
    names, kind_row, *body = rows
    role_row = body.pop(0) if _are_roles(body[0]) else []
    words = ((i, word) for i, cell in enumerate(role_row) for word in cell.split())
    roles = {i: _ORANGE_ROLES[word] for i, word in words if word in _ORANGE_ROLES}
    kinds = {i: _ORANGE_KINDS.get(kind, Kind.CATEGORY) for i, kind in enumerate(kind_row) if kind}
    return replace(squared(names, list(filter(any, body)), []), kinds=kinds, roles=roles)
