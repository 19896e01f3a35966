"""Files of arrays: MATLAB's .mat, and NumPy's .npy and .npz. Nothing is ever unpickled."""

import io
import re
import struct
import zipfile
import zlib
from contextlib import suppress
from itertools import filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.files.errors import FileError
from playground.files.tables.cells import as_cell
from playground.files.tables.layout import Layout, squared
from playground.files.tables.limits import MAX_BYTES, check_bytes, check_shape
from playground.files.tables.table import Role, listed
from playground.i18n import tr

_MAT, _NPY = b"MATLAB ", b"\x93NUMPY"
_MAT_HEADER, _COMPRESSED = 128, 15  # Its length in bytes; the type of a zipped variable
_FEATURES = re.compile(r"(train_?)?x(_?train|_?test)?|data|features", re.IGNORECASE)
_TARGET = re.compile(r"(train_?)?y(_?train|_?test)?|targets?|labels?", re.IGNORECASE)
_HELD_OUT = re.compile(r"(val|test)$|^(val|test)_", re.IGNORECASE)  # Xval, y_test
Arrays = dict[str, NDArray[Any]]


def holds_arrays(content: bytes) -> bool:
    is_npz = content.startswith(b"PK") and re.match(rb"(?s).{30,300}?\.npy", content)
    is_mat = content.startswith(_MAT) and content[126:128] in (b"IM", b"MI")
    return bool(is_npz or is_mat or content.startswith(_NPY))


def arrays_layout(content: bytes) -> Layout:
    """X and y if they are there, or else every array that has as many rows as the largest."""
    arrays = {name: a.squeeze() for name, a in _read(content).items() if a.dtype.kind in "biufUV"}
    found = [name for name, array in arrays.items() if array.ndim in (1, 2) and array.size]
    arrays = {name: arrays[name] for name in list(filterfalse(_HELD_OUT.search, found)) or found}
    if not arrays:
        raise FileError(tr("This file holds no matrix or vector of numbers."))
    x, y = (next(filter(role.fullmatch, arrays), None) for role in (_FEATURES, _TARGET))
    largest = arrays[x or max(arrays, key=lambda name: arrays[name].size)]
    if x and y and len(largest) != len(arrays[y]) == largest.shape[-1]:
        largest = arrays[x] = largest.T  # Some courses give each point a column.
    used = [x, y] if x and y else [name for name in arrays if len(arrays[name]) == len(largest)]
    if any(len(arrays[name]) != len(largest) for name in used):
        raise FileError(tr("{x} and {y} have different numbers of rows.", x=x, y=y))
    check_shape(len(largest), sum(arrays[name].size for name in used) // len(largest))

    columns = {key: own for name in used for key, own in _columns(name, arrays[name]).items()}
    cells = (map(as_cell, column.tolist()) for column in columns.values())
    rows = list(map(list, zip(*cells, strict=True)))
    others = [name for name in found if name not in used]
    notes = [tr("Left out the arrays: {names}.", names=listed(others))] if others else []
    named = len(used) > 1 or largest.dtype.names
    layout = squared(list(columns) if named else None, rows, notes)
    layout.roles.update({i: Role.TARGET for i, name in enumerate(columns) if name == y})
    return layout


def _columns(name: str, array: NDArray[Any]) -> Arrays:
    if array.dtype.names:
        return {field: array[field] for field in array.dtype.names}
    if array.ndim == 1:
        return {name: array}
    return {f"{name}{number}": column for number, column in enumerate(array.T, 1)}


def _read(content: bytes) -> Arrays:
    try:
        if content.startswith(_MAT):
            return _read_mat(content)
        if content.startswith(_NPY):
            return {"x": np.load(io.BytesIO(content), allow_pickle=False)}
        check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist))
        return dict(np.load(io.BytesIO(content), allow_pickle=False))
    except FileError:
        raise
    except Exception as error:  # Each library has many ways to say that a file is damaged.
        if "allow_pickle" in str(error):
            raise FileError(
                tr("This file holds Python objects, which are not safe to open. Save it as CSV.")
            ) from None
        raise FileError(tr("The arrays cannot be read: {reason}.", reason=error)) from None


def _read_mat(content: bytes) -> Arrays:
    import mat4py

    if b"HDF5" in content[:_MAT_HEADER]:
        raise FileError(tr("This is MATLAB's format 7.3. Save it again with the option -v7."))
    order, start, size = "<" if content[126:128] == b"IM" else ">", _MAT_HEADER, 0
    while start < len(content):  # The library would unpack any amount.
        kind, length = struct.unpack_from(f"{order}II", content, start)
        start += 8 + length
        if kind == _COMPRESSED:
            size += len(zlib.decompressobj().decompress(content[start - length : start], MAX_BYTES))
            check_bytes(size + 1)
    arrays = {}
    for name, value in mat4py.loadmat(io.BytesIO(content)).items():
        with suppress(ValueError):  # A cell array need not be a rectangle.
            arrays[name] = np.array(value)
    return arrays
