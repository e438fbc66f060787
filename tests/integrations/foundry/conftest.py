"""The Foundry module in Chromium, as the service serves it, loaded by a stand-in host on another origin."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.integrations.foundry.window import Foundry
from tests.support.browser import chromium


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host_url(client, tmp_path_factory):
    folder = shutil.copytree(Path(__file__).parent / "host", tmp_path_factory.mktemp("foundry"), dirs_exist_ok=True)
    manifest = client.get("/foundry/module.json").json()
    ZipFile(BytesIO(client.get(manifest["download"]).content)).extractall(folder / "modules" / manifest["id"])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_context().new_page()


@pytest.fixture
def foundry(request, tab, host_url):
    """It is v14 unless the test asks for another version."""
    crashes = []
    tab.on("pageerror", note := lambda error: crashes.append(error))
    yield Foundry(tab).open(host_url, getattr(request, "param", 14))
    tab.remove_listener("pageerror", note)
    assert crashes == []


@pytest.fixture
def table(foundry, host_url):
    """The GM, ann and bob, each with a client of their own."""
    version, crashes = foundry.run("game.release.generation"), []
    pages = [foundry.page.context.new_page() for _ in range(2)]
    for page in pages:
        page.on("pageerror", lambda error: crashes.append(error))
    foundry.run("host.become('gm')")
    yield (
        foundry,
        *(Foundry(page).open(host_url, version, user) for page, user in zip(pages, ["ann", "bob"], strict=True)),
    )
    for page in pages:
        page.close()
    assert crashes == []
