"""What the user is told about a loaded table: what was guessed, converted and left out."""

from collections.abc import Iterator, Mapping, Sequence

from playground.core.file_columns import FileColumn
from playground.files.tables.table import Column, Kind, listed
from playground.i18n import tr, tr_count


def task(target: Column, regression: bool) -> str:
    if regression:
        return tr("“{name}” holds amounts, so the task is regression.", name=target.name)
    return tr("“{name}” has few different values, so they are classes.", name=target.name)


def left_out(unused: Sequence[Column]) -> Iterator[str]:
    groups: dict[Kind | None, list[str]] = {}
    for column in unused:
        groups.setdefault(None if column.blank else column.kind, []).append(column.name)
    for kind, found in groups.items():
        names = listed(found)
        yield {
            Kind.NUMBER: tr("Left out, as the file declares: {names}.", names=names),
            Kind.IDENTIFIER: tr("Left out as identifiers or codes: {names}.", names=names),
            Kind.TEXT: tr("Left out as free text: {names}.", names=names),
            Kind.CATEGORY: tr("Categories, left out unless chosen: {names}.", names=names),
            Kind.DATE: tr("Dates, left out unless chosen: {names}.", names=names),
            None: tr("Left out as empty, or nearly: {names}.", names=names),
        }[kind]


def converted(plans: Sequence[FileColumn]) -> Iterator[str]:
    for unit in dict.fromkeys(how.unit for how in plans if how.unit):
        names = listed([how.name for how in plans if how.unit == unit])
        yield tr("Read as numbers, without the sign {unit}: {names}.", unit=unit, names=names)
    for how in plans:
        if how.first_day:
            day = how.first_day.date()
            yield tr("“{name}” counts the days since {day}.", name=how.name, day=day)
    if same := [how.name for how in plans if not how.made]:
        yield tr("Left out for having only one value: {names}.", names=listed(same))
    if first := [f"{how.name} = {how.categories[0]}" for how in plans if how.categories[1:]]:
        yield tr(
            "Each value of a category is a feature of 0 and 1, but for the first: {names}.",
            names=listed(first),
        )


def dropped(rows: Sequence[int]) -> Iterator[str]:
    if rows:
        yield tr_count(
            "Dropped {n} row for a missing value: row {rows}.",
            "Dropped {n} rows for missing values: rows {rows}.",
            len(rows),
            rows=listed(rows),
        )


def costs(by_name: Mapping[str, tuple[int, int]]) -> Iterator[str]:
    for name, (gaps, kept) in list(by_name.items())[:5]:
        yield tr_count(
            "“{name}” lacks {n} value. Leaving it out would keep {kept:,} of the rows.",
            "“{name}” lacks {n} values. Leaving it out would keep {kept:,} of the rows.",
            gaps,
            name=name,
            kept=kept,
        )
