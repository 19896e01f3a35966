"""Pictures of a scene: the canvas or a linked view, as PNG, SVG, PDF or an animated GIF.

`options` says what to picture, `pages` and `tables` paint it with the views' own code, `formats`
turns a page into a file's content, and `film` and `gif` do so for a whole run.
"""

from contextlib import closing
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from playground.core.scene import Scene
from playground.core.work import Work, finish
from playground.files.atomic import write_atomically
from playground.files.errors import FileError
from playground.i18n import tr
from playground.pictures.tabs import offered_tabs
from playground.pictures.theme import DARK, LIGHT
from playground.plots.export.film import animation
from playground.plots.export.formats import FORMATS, image_of
from playground.plots.export.options import ExportOptions
from playground.plots.export.pages import page_for
from playground.plots.export.printer import NO_DISPLAY

__all__ = ["ExportOptions", "animation", "export_headless", "image", "picture", "start_headless"]


def picture(scene: Scene, suffix: str, options: ExportOptions) -> Work[bytes]:
    """The content of a file with this suffix, worked out from cold. Raises FileError."""
    write = FORMATS.get(suffix.lower())
    if write is None:
        raise FileError(tr("The name must end in one of: {formats}.", formats=", ".join(FORMATS)))
    view_state = yield from options.view_state(scene)
    with closing(page_for(options)) as page:
        yield from page.draw(view_state)
        return (yield from write(page))


def image(scene: Scene, options: ExportOptions) -> Work[QImage]:
    """What a PNG would hold."""
    view_state = yield from options.view_state(scene)
    with closing(page_for(options)) as page:
        yield from page.draw(view_state)
        return (yield from image_of(page, options.density))


def start_headless() -> None:
    if QApplication.instance() is None:
        QApplication([*NO_DISPLAY, "-style", "Fusion"])


def export_headless(
    scene: Scene, path: Path, *, tab: str | None, size: tuple[int, int], dark: bool
) -> None:
    """Write a picture or a GIF, with no display. Raises FileError."""
    start_headless()
    offered = offered_tabs(scene.document, scene.view)
    if tab is not None and tab not in offered:
        raise FileError(
            tr(
                "The {view} view does not apply to this model and data. These do: {views}.",
                view=tab,
                views=", ".join(offered),
            )
        )
    options = ExportOptions(
        offered[tab] if tab else None, size, DARK if dark else LIGHT, needs_model=True
    )
    animated = path.suffix.lower() == ".gif"
    work = animation(scene, options) if animated else picture(scene, path.suffix, options)
    write_atomically(path, finish(work))
