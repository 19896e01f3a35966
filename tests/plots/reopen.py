"""Opens exported pictures again."""

import io
import re
import zlib
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageSequence
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer


def rgb(colour):
    return tuple(bytes.fromhex(colour[-6:]))


def opened(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB"), int)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    flat = np.frombuffer(image.constBits(), np.uint8)
    return flat.reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def difference(a, b):
    """The share of 8×8 blocks that differ visibly. Two renderers smooth edges differently."""
    height = 400 * len(a) // a.shape[1]
    a, b = (
        Image.fromarray(own.astype(np.uint8)).resize((50, height // 8), Image.Resampling.BOX)
        for own in (a, b)
    )
    return (np.abs(np.asarray(a, int) - np.asarray(b, int)).max(axis=2) > 20).mean()


def gif_frames(content):
    """Each frame's pixels, and each one's milliseconds."""
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(content)))
    return zip(*((np.asarray(f.convert("RGB")), f.info["duration"]) for f in frames), strict=True)


def svg_texts(content):
    return [text.text for text in ElementTree.fromstring(content).iterfind(".//{*}text")]


def svg_pixels(content):
    renderer = QSvgRenderer(QByteArray(content))
    image = QImage(renderer.viewBox().size(), QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(image) as painter:
        renderer.render(painter)
    return pixels(image)


class Pdf:
    """Just enough to read one of the pages that Qt writes."""

    def __init__(self, content, page=0):
        assert content.startswith(b"%PDF-")
        assert content.rstrip().endswith(b"%%EOF")
        self.objects = dict(re.findall(rb"(?sm)^(\d+) 0 obj\n(.*?)^endobj", content))
        boxes = re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", content)
        self.page_count, self.points = len(boxes), tuple(map(float, boxes[page]))
        stream = self.objects[re.findall(rb"/Contents (\d+)", content)[page]]
        self.page = zlib.decompressobj().decompress(stream.split(b"stream\n", 1)[1])

    @property
    def text(self):
        letters = []
        for font, run in re.findall(rb"(?s)BT\n/F(\d+) (.*?)\nET", self.page):
            known = self._letters(font)
            letters += [known[int(glyph, 16)] for glyph in re.findall(rb"<(\w+)> Tj", run)]
        return "".join(letters).replace("\t", " ")

    def _letters(self, font):
        table = self.objects[re.search(rb"/ToUnicode (\d+)", self.objects[font])[1]]
        known = {}
        for first, last, own in re.findall(rb"<(\w+)> <(\w+)> (<\w+>|\[.*\])", table):
            codes = [int(code, 16) for code in re.findall(rb"\w+", own)]
            for k, glyph in enumerate(range(int(first, 16), int(last, 16) + 1)):
                known[glyph] = chr(codes[k] if own.startswith(b"[") else codes[0] + k)
        return known
