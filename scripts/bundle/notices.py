"""The licence notices of all that the download holds."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from ziafont import Font

from bundle.contents import PROJECT, distributions

TEXTS = Path(__file__).with_name("licences")  # For packages and fonts that only name theirs
PREFACE = """\
Hyperplane Playground comes with the software below. Each part keeps its own licence, whose text
is in this folder: under the part's name, or else under the licence's.

Qt and PySide6 are used unchanged under the GNU LGPL 3. They are separate libraries, which you may
replace. Their source is at https://download.qt.io/official_releases/, and the notices of the code
that Qt itself includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def write(folder: Path, bundled: list[Path]) -> None:
    """`bundled` are the files that go into the download, where they lie now."""
    shutil.copytree(TEXTS, folder)
    packages = distributions() | {"pyinstaller": distribution("pyinstaller")}  # For its launcher
    del packages[PROJECT]
    lines = [PREFACE, _python(folder)]
    lines += [_package(packages[name], folder / name) for name in sorted(packages)]
    lines += [_font(file, folder) for file in bundled if file.suffix == ".ttf"]
    if shutil.which("dpkg-query"):
        lines += _debian_libraries(bundled, folder / "debian")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _python(folder: Path) -> str:
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    shutil.copy(
        next(file for home in homes for file in home.glob("LICENSE*")), folder / "Python.txt"
    )
    return f"Python {platform.python_version()}: PSF-2.0"


def _package(package: Distribution, folder: Path) -> str:
    for file in package.files or []:
        if file.parts[0].endswith(".dist-info") and re.search("(?i)licen[cs]e|copying", str(file)):
            copy = folder.joinpath("-".join(part for part in file.parts[1:] if part != "licenses"))
            folder.mkdir(exist_ok=True)
            shutil.copy(file.locate(), copy)

    def first(*fields: str) -> str:
        values = (value for field in fields for value in package.metadata.get_all(field, []))
        return str(next(values, "")).partition("\n")[0]

    authors = first("Author", "Author-email")
    licence = first("License-Expression", "License") or "see its folder"
    return f"{package.name} {package.version}: {licence}" + (f". By {authors}" if authors else "")


def _font(file: Path, folder: Path) -> str:
    names = Font(file).info.names
    (folder / f"{file.stem}.txt").write_text(f"{names.copyright}\n\n{names.license}\n", "utf-8")
    return f"The font {names.family}: see {file.stem}.txt"


def _debian_libraries(bundled: list[Path], folder: Path) -> list[str]:
    """Debian keeps each package's notice in one place, and the long licences in another."""
    system = [file.resolve() for file in bundled if file.parts[1] in ("lib", "usr")]
    patterns = [f"*/{file.parent.name}/{file.name}" for file in system if ".so" in file.suffixes]
    query = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    owners = sorted({line.partition(":")[0] for line in query.stdout.splitlines()})
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    for owner in owners:
        shutil.copy(f"/usr/share/doc/{owner}/copyright", folder / f"{owner}.txt")
    return [f"{owner}: see debian/{owner}.txt" for owner in owners]
