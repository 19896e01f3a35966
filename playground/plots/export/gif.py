"""Frames into a GIF. All share one palette and nothing is dithered, so no colour flickers."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints
from playground.core.parallel import in_thread
from playground.core.work import Work

Colours = NDArray[np.uint32]  # Each 0xAARRGGBB
PALETTE = 255  # The last of the 256 marks a pixel that is as in the frame before.


@dataclass(frozen=True, eq=False)
class Runs:
    """A frame as runs of one colour. A plot is mostly flat, so this is small."""

    colours: Colours
    lengths: NDArray[np.uint32]
    width: int

    @classmethod
    def of(cls, pixels: Colours) -> Self:
        flat = pixels.ravel()
        starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))
        lengths = np.diff(starts, append=len(flat)).astype(np.uint32)
        return cls(flat[starts], lengths, pixels.shape[1])


def gif(frames: Sequence[Runs], milliseconds: Sequence[int]) -> Work[bytes]:
    colours, areas = np.zeros(0, np.uint32), np.zeros(0)
    for frame in frames:
        colours, areas = yield from in_thread(lambda: _count(colours, areas, frame))  # noqa: B023
    palette, nearest = yield from in_thread(lambda: _palette(colours, areas))

    def encode() -> bytes:
        from PIL import Image

        entries = np.zeros(2**24, np.uint8)
        entries[colours & 0xFFFFFF] = nearest

        def indexed(frame: Runs) -> Image.Image:
            pixels = np.repeat(entries[frame.colours & 0xFFFFFF], frame.lengths)
            image = Image.fromarray(pixels.reshape(-1, frame.width))
            image.putpalette(palette)
            return image

        file, images = io.BytesIO(), map(indexed, frames)
        next(images).save(
            file, "GIF", save_all=True, append_images=images, duration=list(milliseconds), loop=0
        )
        return file.getvalue()

    return (yield from in_thread(encode))


def _count(colours: Colours, areas: Floats, frame: Runs) -> tuple[Colours, Floats]:
    """Add a frame to the tally of pixels in each colour."""
    colours, which = np.unique(np.append(colours, frame.colours), return_inverse=True)
    return colours, np.bincount(which, np.append(areas, frame.lengths)).astype(float)


def _palette(colours: Colours, areas: Floats) -> tuple[bytes, Ints]:
    """The palette, and each colour's nearest entry in it.

    The colour whose absence shows most is added, again and again. Unlike an average of several,
    each entry is a colour of the picture, so the paper, the regions and the points stay exact.
    """
    rgb = np.stack([(colours >> shift) & 255 for shift in (16, 8, 0)]).astype(np.int32)
    errors, nearest = np.full(len(colours), 3 * 256**2), np.zeros(len(colours), np.intp)
    chosen: list[int] = []
    while len(chosen) < min(PALETTE, len(colours)):
        worst = int((areas * errors).argmax())
        away = ((rgb - rgb[:, [worst]]) ** 2).sum(axis=0)
        nearest[away < errors] = len(chosen)
        errors = np.minimum(errors, away)
        chosen.append(worst)
    return rgb[:, chosen].T.astype(np.uint8).tobytes(), nearest
