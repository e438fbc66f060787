"""The Foundry module in Chromium, loaded by a stand-in host whose origin is not the service's."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.browser import chromium
from tests.support.programs import ROOT

_SHOWN = "#chat-log > li, #notifications > li"


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        if path.startswith("/modules/featroll/"):
            self.directory, path = str(ROOT / "integrations/foundry"), path.removeprefix("/modules/featroll")
        return super().translate_path(path)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host_url():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=Path(__file__).parent / "host")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page()


class Foundry:
    """One user's window. They are the player `ann` until they `become` `gm` or `bob`."""

    def __init__(self, page):
        self.page = page
        self.run = page.evaluate

    def configure(self, **settings):
        for key, value in settings.items():
            self.run("([key, value]) => game.settings.set('featroll', key, value)", [key, str(value)])

    def select(self, *actors):
        self.run("actors => host.select(actors)", list(actors))

    def load_dice(self, *faces):
        self.run("faces => { host.faces = faces }", list(faces))

    def type(self, text, *faces):
        """Send `text` from the chat box, with the dice loaded to show `faces`, and wait for whatever comes of it."""
        self.load_dice(*faces)
        before = self.page.locator(_SHOWN).count()
        self.page.fill("#chat-message", text)
        self.page.press("#chat-message", "Enter")
        self.page.locator(_SHOWN).nth(before).wait_for(state="attached")

    def card(self, text, *faces):
        """The parts of the card that a command posts."""
        self.type(text, *faces)
        assert self.errors() == []
        card = self.page.locator("#chat-log > li").last
        names = ("title", "label", "roll", "color", "outcome", "summary", "caveats")
        return {name: next(iter(card.locator(f".featroll-{name}").all_text_contents()), None) for name in names}

    def refusal(self, text):
        """The notification that a command ends in, with nothing rolled or posted."""
        before = self.run("[host.rolled.length, host.messages.length]")
        self.type(text)
        assert self.run("[host.rolled.length, host.messages.length]") == before
        return self.errors()[-1]

    def errors(self):
        return self.page.locator("#notifications > li").all_text_contents()

    def log_seen_by(self, user):
        self.run("user => host.become(user)", user)
        return self.page.text_content("#chat-log")


@pytest.fixture(params=[13, 14], ids="v{}".format)
def foundry(request, tab, host_url, client):
    tab.goto(f"{host_url}/?v={request.param}")
    tab.wait_for_function("window.host")
    crashes = []
    tab.on("pageerror", note := lambda error: crashes.append(error))
    window = Foundry(tab)
    window.configure(url=client.base_url)
    yield window
    tab.remove_listener("pageerror", note)
    assert crashes == []
