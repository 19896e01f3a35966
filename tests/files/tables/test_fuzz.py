"""Damaged files load or are refused. Set FUZZ_RUNS for a longer run."""

import io
import os
import random

import numpy as np
import openpyxl
import scipy.io

from playground.files.errors import FileError
from playground.files.tables import Choices, Reading, load, read_table

TEXTS = [
    b'Title\n"",x,y,kind\n1,1.5,2,a\n2,NA,4,"b c"\n3,5,6e2,a\nTotal,6.5,606,\n',
    b"x;y\ncm;kg\n1,5;1.234,5\n2,5;7\n",
    b"# remark\nData: y x\n  0.1  0.2\n  3.5\t4\n",
    b"@relation r\n@attribute a real\n@attribute d date\n@attribute c {x,y}\n@data\n1,?,x\n2,?,y\n",
    b"a\tb\tc\nc\tt\td\n\t\tclass\n1\t2020-01-01\tx\n2\t2020-02-01\ty\n",
    b"day,cut,cost\n13/01/2020,5%,$3\n14/02/2020 10:30,7%,$4\n",
    b"cap,smell,kind\nx,n,e\nx,f,p\nb,n,e\n",
    b"+1 1:0.5 3:2\n-1 2:1\n",
    "密度,好瓜\n0.5,是\n0.7,否\n".encode("gbk"),
    "1\t2\t-1\n3\t4\t1\n".encode("utf-16"),
]
PIECES = [bytes([byte]) for byte in b",;\t |\"'\n\r#%:.-+e019\0\xff"]
PIECES += [piece.encode() for piece in ["NA", "inf", "1e999", "1,234", "Total", "−", "²", "５"]]


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in ["x", "y"], [1, 2.5], [3, 4]:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def arrays():
    files, X, y = [io.BytesIO() for _ in range(3)], np.eye(3), np.array([0, 1, 1])
    np.save(files[0], X)
    np.savez(files[1], X=X, y=y)
    scipy.io.savemat(files[2], {"X": X, "y": y})
    return [file.getvalue() for file in files]


def damaged(content, rng):
    for _ in range(rng.randint(0, 8)):
        at = rng.randint(0, len(content))
        piece = rng.choice([*PIECES, b"", rng.randbytes(2), content[at // 2 : at]])
        content = content[:at] + piece + content[at + rng.choice([0, 0, 1, 1, 4, 20]) :]
    return content


def test_each_input_loads_or_is_refused(tmp_path):
    rng = random.Random(0)
    seeds = [*TEXTS, workbook(), *arrays()]
    path = tmp_path / "data"
    runs, loads = int(os.environ.get("FUZZ_RUNS", 600)), 0

    def rarely(*options):
        return rng.choice(options) if rng.random() < 0.15 else None

    for _ in range(runs):
        path.write_bytes(damaged(rng.choice(seeds), rng))
        reading = Reading(
            separator=rarely(",", "space", "1"),
            encoding=rarely("utf-8", "latin-1"),
            decimal=rarely(".", ","),
            header=rarely(True, False),
        )
        choices = Choices(rarely("1", "2"), rarely(("1",)), rarely("a", "1"), rarely(True, False))
        try:
            table = read_table(path, reading)
            loaded = load(table, choices)
        except FileError:
            continue
        loads += 1
        assert np.isfinite(loaded.data.values).all()
        assert len(loaded.data) + len(loaded.dropped) == table.rows
        assert len(set(table.names)) == len(table.names)
    assert loads > runs / 10
