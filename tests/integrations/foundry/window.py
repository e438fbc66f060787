"""Driving the stand-in for Foundry as a user does."""

import re
from contextlib import contextmanager

import pytest

_SHOWN = "#chat-log > li, #notifications > li"
_OLD = f"document.querySelectorAll('{_SHOWN}').forEach(each => each.dataset.old = true)"
_NEW = f":is({_SHOWN}):not([data-old])"
MARKUP = '<img src=x onerror="window.ran=1"> [[1d6]] @UUID[Actor.a]{b} &Ref[c] &amp; https://a.example www.a.example'
FEAT = "game.modules.get('featroll').api.feat"

in_both_versions = pytest.mark.parametrize("foundry", [13, 14], indirect=True, ids="v{}".format)


def actor(name="Marsh Light", powers=(), **system):
    items = [{"type": "power", "name": power, "system": held} for power, held in powers]
    items.append({"type": "talent", "name": "Law", "system": {}})
    return {"name": name, "system": system, "items": items, "owner": "ann"}


class Foundry:
    """One user's window. They are the player `ann` until they `become` `gm` or `bob`."""

    def __init__(self, page):
        self.page = page
        self.run = page.evaluate
        self.last = page.locator("#chat-log > li").last

    def open(self, url, version=14, user="ann"):
        self.page.goto(f"{url}/?v={version}&user={user}")
        self.page.wait_for_function("window.host")
        return self

    def use_system(self, name, title=""):
        self.run("([id, title]) => { game.system = { id, title } }", [name, title])

    def configure(self, **settings):
        for key, value in settings.items():
            self.run("([key, value]) => game.settings.set('featroll', key, value)", [key, str(value)])

    def select(self, *actors):
        self.run("actors => host.select(actors)", list(actors))

    def target(self, *actors):
        self.run("actors => host.target(actors)", list(actors))

    def load_dice(self, *faces):
        self.run("faces => { host.faces = faces }", list(faces))

    def type(self, text, *faces):
        """Send `text` from the chat box, with the dice loaded to show `faces`, and wait for whatever comes of it."""
        self.load_dice(*faces)
        before = self.page.locator(_SHOWN).count()
        self.page.fill("#chat-message", text)
        self.page.press("#chat-message", "Enter")
        self.page.locator(_SHOWN).nth(before).wait_for(state="attached")

    def press(self, label, *faces, within=None):
        """Press the last card's button that starts with `label`, and wait for whatever comes of it."""
        self.load_dice(*faces)
        part = self.last.locator(".featroll-combatant", has_text=within) if within else self.last
        button = part.locator("button", has_text=re.compile(f"^{re.escape(label)}")).first
        with self.changing():
            button.dispatch_event("click")

    @contextmanager
    def changing(self):
        """Wait for a card or a notification that was not there before. One that only loses its buttons is not new."""
        self.run(_OLD)
        spent = self.run(
            "host.messages.filter(each => !each.flags.featroll?.fight).map(each => `:not([id='${each.id}'])`)"
        )
        yield
        self.page.locator(_NEW + "".join(spent)).first.wait_for(state="attached")

    def actor_of(self, token):
        return self.run("name => JSON.parse(JSON.stringify(host.token(name).actor))", token)

    def buttons(self, within=""):
        """The labels of all the buttons in the log."""
        return self.page.locator(f"#chat-log {within} button").all_text_contents()

    def card(self, text, *faces):
        """The parts of the card that a command posts."""
        self.type(text, *faces)
        assert self.errors() == [], self.errors()
        return self.last_card()

    def last_card(self):
        names = ["title", "label", "roll", "color", "outcome", "summary", "note", "question"]
        read = "(card, names) => names.map(name => card.querySelector(`.featroll-${name}`)?.textContent)"
        return dict(zip(names, self.last.evaluate(read, names), strict=True))

    def texts(self, part):
        return self.page.locator(f"#chat-log .featroll-{part}").all_text_contents()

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
