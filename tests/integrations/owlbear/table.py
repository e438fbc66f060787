"""A room on the stand-in host, and the people in it, who find things by role and by name."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.programs import ROOT

PATIENCE = 20_000  # milliseconds: making a key is slow on purpose, and a first import starts a process
CHARACTER = "featroll/character"
FIGHT = "featroll/fight"
BUBBLES = "com.owlbear-rodeo-bubbles-extension/metadata"
PHRASE = "heron kiln gaunt marsh"
# What a room held in format 1. It must open in every later release, so never change this file.
STORED = json.loads((ROOT / "tests/fixtures/owlbear/format-1.json").read_text())
MARSH_LIGHT = STORED["tokens"]["Knight"][CHARACTER]
GAUNT = STORED["tokens"]["Ogre"][CHARACTER]


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=Path(__file__).parent / "host")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def another_site(host_url):
    """The same host as `localhost`. Chromium then gives the frames no storage, as in a private window."""
    return host_url.replace("127.0.0.1", "localhost")


def token(name, character=None, **more):
    metadata = {"another/extension": 1} | ({} if character is None else {CHARACTER: character})
    place = {"layer": "CHARACTER", "position": {"x": 0, "y": 0}, "createdUserId": "id-Jo"}
    return {"id": name, "type": "IMAGE", "name": name, "visible": True, "metadata": metadata} | place | more


class Table:
    """It must end with no script error, and no breach of the pages' policy."""

    def __init__(self, browser, host_url, service_url, **options):
        self.host_url, self.service_url = host_url, str(service_url).rstrip("/")
        self.faults = []
        self.context = browser.new_context(**{"viewport": {"width": 400, "height": 640}} | options)
        self.context.set_default_timeout(PATIENCE)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack or str(error.error)))
        self.context.on("console", self._logged)

    def _logged(self, message):
        refusal = message.text.startswith("Failed to load resource") and "/v1/" in message.location["url"]
        if message.type == "error" and not refusal:
            self.faults.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.faults == []

    def seat(self, name, role="PLAYER"):
        page = self.context.new_page()
        query = urlencode({"manifest": f"{self.service_url}/owlbear/manifest.json", "name": name, "role": role})
        page.goto(f"{self.host_url}/?{query}")
        page.wait_for_function("window.host")
        return Person(page)

    def judge_and_player(self, *tokens, fight=False, phrase=True):
        """Jo the Judge and Ann, with their popovers open, in the stored room with any further `tokens`."""
        judge, player = self.seat("Jo", "GM"), self.seat("Ann")
        judge.host("place", [token("Knight", MARSH_LIGHT), token("Ogre", GAUNT)])
        judge.host("place", list(tokens))
        judge.host("OBR_ROOM_SET_METADATA", {"update": STORED["room"]})
        judge.host("OBR_SCENE_SET_METADATA", {"update": STORED["scene"] if fight else {}})
        judge.open()
        if phrase:
            judge.enter_phrase()
        return judge, player.open()


class Person:
    def __init__(self, page):
        self.page = page
        self.popover = page.frame_locator("[name=popover]")
        self.cards = self.popover.get_by_role("log", name="Rolls", include_hidden=True).locator(".entry")
        self.question = self.popover.locator(".fight-question, .fight-ending")
        self.alert = self.popover.get_by_role("alert")

    def host(self, message, data=None):
        return self.page.evaluate("([id, data]) => host.ask(id, data)", [message, data])

    def open(self):
        self.page.evaluate("host.open()")
        expect(self.popover.get_by_role("navigation").or_(self.popover.get_by_role("dialog"))).to_be_visible()
        return self

    def enter_phrase(self, phrase=PHRASE):
        self.field("Phrase").fill(phrase)
        self.field("Phrase").press("Enter")
        expect(self.button("Forget the phrase")).to_be_visible()
        return self

    def opened(self, value):
        """A stored value, with what its sealed part holds."""
        unseal = "async ([sealed, phrase]) => (await (await import('./sealing.js')).unseal(sealed, [phrase])).value"
        sealed = value and value.get("sealed")
        return value | self.page.frame("background").evaluate(unseal, [sealed, PHRASE]) if sealed else value

    def shut(self):
        self.page.evaluate("host.shut()")

    def select(self, *ids):
        self.host("select", list(ids))

    def button(self, name, within=None):
        return (within or self.popover).get_by_role("button", name=name, exact=True)

    def press(self, name, within=None):
        self.button(name, within).click()

    def go(self, tab):
        self.popover.get_by_role("navigation").get_by_role("button", name=tab).click()

    def field(self, name):
        return self.popover.get_by_label(name, exact=True)

    def region(self, name):
        return self.popover.get_by_role("region", name=name, exact=True)

    def text(self, text):
        return self.popover.get_by_text(text).filter(visible=True)

    def meter(self, combatant, name):
        return (
            self.popover.locator(".fight-sides").get_by_label(combatant, exact=True).locator(f"[data-meter={name}] b")
        )

    def type(self, line):
        self.field("Line").fill(line)
        self.field("Line").press("Enter")

    def roll(self, line):
        """The entry that the line adds to this person's log."""
        before = self.cards.count()
        self.type(line)
        expect(self.cards).to_have_count(before + 1)
        expect(self.field("Line")).to_have_value("")
        return self.cards.first

    def item(self, token_id):
        return next(item for item in self.host("look")["items"] if item["id"] == token_id)

    def metadata(self, token_id):
        return self.item(token_id)["metadata"]

    def sheet(self, token_id):
        return json.loads(self.opened(self.metadata(token_id)[CHARACTER])["document"])["sheet"]

    @property
    def sideways_scroll(self):
        return self.popover.locator("html").evaluate("html => html.scrollWidth - html.clientWidth")
