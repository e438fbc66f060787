import io
import json
import shlex
import sys
from dataclasses import dataclass

import pytest

from featroll.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


class Stream(io.TextIOWrapper):
    def __init__(self, data=b"", terminal=False):
        super().__init__(io.BytesIO(data), "utf-8", newline="")
        self.isatty = lambda: terminal

    def text(self):
        return self.buffer.getvalue().decode()


@pytest.fixture
def featroll(monkeypatch, tmp_path):
    """Runs a command line in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(line, *more, stdin=b"", terminal=False):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        out, err = Stream(terminal=terminal), Stream(terminal=terminal)
        with monkeypatch.context() as patch:
            for name, stream in (("stdin", Stream(data, terminal)), ("stdout", out), ("stderr", err)):
                patch.setattr(sys, name, stream)
            status = main([*shlex.split(line), *more])
        return Ran(status, out.text(), err.text())

    return run


@pytest.fixture
def url(client):
    return str(client.base_url)


@pytest.fixture
def kestrel(featroll, tmp_path):
    """kestrel.json, a document."""
    sheet = {"name": "Kestrel", "attributes": {"might": "Uncanny"}, "resources": "Incredible"}
    assert featroll("nth save-character --write kestrel.json --sheet", json.dumps(sheet)).status == 0
    return tmp_path / "kestrel.json"
