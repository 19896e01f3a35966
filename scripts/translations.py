"""Bring each catalogue up to date with the source, compile it, and list what is untranslated.

    python scripts/translations.py            merge, compile, and print the empty entries
    python scripts/translations.py new.po     the same, taking translations from new.po first

Fill in the empty entries, in the catalogue itself or in a copy of what was printed, and run it
again. The exit status is 1 while any is left.
"""

import argparse
import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import generate_po, read_po

from playground.i18n import ENGLISH, LANGUAGES, TRANSLATIONS

PACKAGE = TRANSLATIONS.parents[1]
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
SENTENCES = {"tr": 1, "tr_count": 2, "phrase": 1}  # How many leading arguments are sentences


def calls(code: ast.AST) -> Iterator[tuple[ast.Call, list[ast.expr]]]:
    """Each call that translates, and its sentences. Babel's extractor misses some in f-strings."""
    for node in ast.walk(code):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in SENTENCES:
                yield node, node.args[: SENTENCES[name]]


def extracted(package: Path = PACKAGE) -> Catalog:
    """Every sentence in the source. An entry names its files but no lines, which would churn."""
    sentences = Catalog()
    for path in sorted(package.rglob("*.py"), key=lambda path: path.parts):
        place = path.relative_to(package).as_posix()
        found = calls(ast.parse(path.read_bytes()))
        for call, given in sorted(found, key=lambda pair: (pair[0].lineno, pair[0].col_offset)):
            texts = tuple(str(text.value) for text in given if isinstance(text, ast.Constant))
            if not texts or len(texts) < len(given):
                raise ValueError(f"{place}:{call.lineno}: only a literal can be translated.")
            sentences.add(texts if len(texts) > 1 else texts[0], locations=[(place, 0)])
    return sentences


def read(path: Path, language: str | None = None) -> Catalog:
    """A file with no header needs its `language`, for the number of plural forms."""
    with path.open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """An entry's text is one string, or one for each plural form."""
    return [text] if isinstance(text, str) else list(text or [""])


def untranslated(catalogue: Catalog) -> list[Message]:
    return [entry for entry in catalogue if entry.id and not all(forms(entry.string))]


def merge(catalogue: Catalog, sentences: Catalog) -> None:
    """Keep the translations of the sentences that remain. A reworded one starts empty."""
    catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.obsolete.clear()
    for entry in catalogue:
        entry.flags.clear()  # Babel takes "50% of" for a % format.


def written(catalogue: Catalog, *, header: bool = True) -> str:
    """Long sentences stay on one line, so that a search finds them."""
    return "".join(generate_po(catalogue, width=0, omit_header=not header, include_lineno=False))


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def update(path: Path, sentences: Catalog, additions: Catalog) -> Catalog:
    """Rewrite the .po at `path` and the .mo beside it. Returns the entries that are still empty."""
    catalogue = read(path)
    merge(catalogue, sentences)
    for entry in additions:
        if entry.id and entry.id in catalogue and all(forms(entry.string)):
            catalogue[entry.id].string = entry.string
    path.write_text(written(catalogue).rstrip() + "\n", encoding="utf-8", newline="\n")
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    empty = Catalog(locale=catalogue.locale)
    for entry in untranslated(catalogue):
        empty[entry.id] = entry
    return empty


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("additions", nargs="?", type=Path, help="a .po of entries to add or change")
    parser.add_argument("--language", choices=TRANSLATED, default=TRANSLATED[0])
    arguments = parser.parse_args()
    additions = read(arguments.additions, arguments.language) if arguments.additions else Catalog()
    empty = update(TRANSLATIONS / f"{arguments.language}.po", extracted(), additions)
    sys.stdout.buffer.write(written(empty, header=False).encode())
    print(f"{len(empty)} untranslated", file=sys.stderr)
    return 1 if len(empty) else 0


if __name__ == "__main__":
    sys.exit(main())
