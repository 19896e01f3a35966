import json

import pytest

from playground.cli import main


@pytest.fixture
def command(capsys):
    """Run the command here. Gives its status, its output and its errors."""

    def run(*arguments):
        status = main([word for a in arguments for word in _words(a)])
        return status, *capsys.readouterr()

    return run


def _words(argument):
    return argument.split() if isinstance(argument, str) else [str(argument)]


@pytest.fixture
def train(command):
    def run(*arguments):
        status, out, err = command("train", *arguments, "--json")
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return run


@pytest.fixture
def table(tmp_path):
    def write(text, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def three(table):
    return table("x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n", "three.csv")
