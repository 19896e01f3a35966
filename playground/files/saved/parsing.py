"""Strict JSON in and out, with every failure as a `FileError`."""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from playground.files.errors import FileError
from playground.i18n import tr

T = TypeVar("T")

MAX_PART_BYTES = 16 * 2**20  # Parsed, a list takes up to twenty times the room of its text.
LONGEST_DETAIL = 200


def dump(value: object) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=_from_numpy, order="deterministic")
    except UnicodeEncodeError as error:
        raise FileError(tr("A name or a text holds a broken character.")) from error


def parse(text: bytes | msgspec.Raw, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        raise _wrong_entry(str(error)) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FileError(
            tr("The file is cut short or damaged ({detail}).", detail=_short(str(error)))
        ) from error


def parse_part(text: msgspec.Raw, kind: type[T]) -> T:
    """Parse a part of a file that was set aside, unless its size shows that it cannot be right."""
    if len(text) > MAX_PART_BYTES:
        limit = MAX_PART_BYTES // 2**20
        raise FileError(tr("One part of the file is over the limit of {limit} MB.", limit=limit))
    return parse(text, kind)


def parse_exactly(text: msgspec.Raw, kind: type[T]) -> T:
    """Also refuse unknown keys. msgspec skips those of a dataclass, so a typo would go unseen."""
    value = parse_part(text, kind)
    for place in _unknown_keys(parse(text, object), msgspec.to_builtins(value), "$"):
        raise FileError(tr("The file has an unknown entry: {place}.", place=_short(place)))
    return value


def _unknown_keys(given: Any, understood: Any, place: str) -> Iterator[str]:
    if isinstance(given, dict):
        for key, entry in given.items():
            if key in understood:
                yield from _unknown_keys(entry, understood[key], f"{place}.{key}")
            else:
                yield f"{place}.{key}"
    elif isinstance(given, list):
        for index, (entry, known) in enumerate(zip(given, understood, strict=False)):
            yield from _unknown_keys(entry, known, f"{place}[{index}]")


def _wrong_entry(detail: str) -> FileError:
    return FileError(tr("The file has a wrong entry ({detail}).", detail=_short(detail)))


def _short(detail: str) -> str:
    half = LONGEST_DETAIL // 2
    return detail if len(detail) <= LONGEST_DETAIL else f"{detail[:half]}…{detail[-half:]}"


def _from_numpy(value: Any) -> Any:
    return value.tolist()
