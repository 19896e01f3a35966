# PyInstaller's recipe, which build.py runs. PyInstaller supplies the names that are not imported.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.depend.bindepend import binary_dependency_analysis
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from bundle import contents, notices
from bundle.build import APP, COMMAND, ICON, LICENCES, ROOT

# These find their own modules or files by name, where PyInstaller cannot see it.
WHOLE = "playground", "ziamath", "ziafont", "latex2mathml", "chardet"
modules = contents.python_modules()
for package in (*WHOLE, "numpy"):  # All of NumPy is there for a student's learner.
    modules += collect_submodules(package, lambda name: not contents.is_for_developers(name))
files = [file for package in WHOLE for file in collect_data_files(package)]
files += [file for name in contents.distributions() for file in copy_metadata(name)]

found = Analysis(
    [str(ROOT / "playground" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=files,
    excludes=contents.excluded_modules(),
)

# A library stays only if Python, or a module or a plug-in that is kept, needs it.
roots = [
    (place, source, kind)
    for place, source, kind in found.binaries
    if contents.is_wanted(place) and (kind == "EXTENSION" or contents.is_python_or_plugin(place))
]
folders = sorted({str(Path(source).parent) for _, source, _ in found.binaries})
needed = binary_dependency_analysis(roots, folders, symlink_suppression_patterns=set())
unneeded = {Path(entry[0]).name for entry in found.binaries}
unneeded -= {Path(entry[0]).name for entry in needed}
kept = [
    entry
    for entry in found.binaries + found.datas
    if contents.is_wanted(entry[0]) and Path(entry[0]).name not in unneeded
]
notices.write(LICENCES, [Path(source) for _, source, kind in kept if kind != "SYMLINK"])

code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=str(ICON))
    for name, console in ((COMMAND, True), (APP, False))
]
folder = COLLECT(*programs, kept, name=APP, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{APP}.app",
        icon=str(ICON),
        version=version(contents.PROJECT),
        info_plist={"CFBundleExecutable": APP, "LSBackgroundOnly": False},
    )
