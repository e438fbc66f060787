"""Someone using the console, who finds things as a screen reader would: by role and by name."""

import json
from copy import copy

from playwright.sync_api import expect

PATIENCE = 6_000
SIMULATING = 60_000
PHONE = {"viewport": {"width": 340, "height": 700}, "is_mobile": True, "has_touch": True}
_WATCH = "addEventListener('securitypolicyviolation', e => console.error('Violated ' + e.violatedDirective))"


class Visitor:
    def __init__(self, browser, server, **options):
        self.url = str(server.base_url).rstrip("/")
        self.server = server
        self.faults = []
        self.context = browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], reduced_motion="reduce", **options
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(_WATCH)
        self.context.on("request", self._requested)
        self.context.on("console", self._logged)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.page = self.context.new_page()

    def _requested(self, request):
        if not request.url.removeprefix("blob:").startswith(self.url + "/"):
            self.faults.append(f"Requested {request.url}")

    def _logged(self, message):
        refusal = message.text.startswith("Failed to load resource") and "/v1/" in message.location["url"]
        if message.type == "error" and not refusal:
            self.faults.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert self.faults == []

    def go(self, route):
        """Go to `game/view/detail`, and wait until it has replaced the view before it."""
        before = self.page.query_selector("h1")
        self.page.goto(f"{self.url}/#/{route}")
        if before:
            before.wait_for_element_state("hidden")
        expect(self.page.locator("h1")).to_be_attached()
        return self

    def card(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    def field(self, name, within=None):
        return (within or self.page).get_by_label(name, exact=True).and_(self.page.locator("input, select, textarea"))

    def fill(self, values, within=None):
        for name, value in values.items():
            field = self.field(name, within)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(value)
                field.blur()

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def copy(self, what, within=None):
        self.press(f"Copy as {what}", within)
        expect((within or self.page).get_by_text("Copied.")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def keep_example(self, game, **changes):
        self.go(f"{game}/characters/new")
        self.press("Fill in an example")
        for name, value in changes.items():
            self.field(name).filter(visible=True).first.fill(value)
        self.press("Keep character")
        expect(self.card("Sheet")).to_be_visible()

    def keep(self, game, *sheets):
        """Put characters in the browser's storage, as documents of format 1."""
        documents = [json.dumps({"format": 1, "system": game, "sheet": sheet}) for sheet in sheets]
        saved = [self.server.post(f"/v1/{game}/save-character", json={"document": each}) for each in documents]
        characters = [each.raise_for_status().json()["character"] for each in saved]
        kept = [
            {"id": str(at), "name": each["sheet"]["name"], "document": each["document"]}
            for at, each in enumerate(characters)
        ]
        self.page.evaluate("item => localStorage.setItem(...item)", [f"featroll.characters.{game}", json.dumps(kept)])
        return self

    def other_tab(self):
        tab = copy(self)
        tab.page = self.context.new_page()
        return tab

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def kept_sheets(self, game):
        stored = self.page.evaluate("name => localStorage.getItem(name)", f"featroll.characters.{game}")
        return [json.loads(kept["document"])["sheet"] for kept in json.loads(stored or "[]")]

    @property
    def lit_cell(self):
        """The column's heading, the row's heading and the name of the cell that is lit."""
        expect(self.page.locator("form[aria-busy]")).to_have_count(0)  # the last roll's cell is lit until then
        return self.page.locator("td[aria-current]").evaluate(
            """cell => [
                cell.closest("table").rows[0].cells[cell.cellIndex].textContent,
                cell.parentElement.cells[0].textContent,
                cell.ariaLabel,
            ]"""
        )

    @property
    def sideways_scroll(self):
        return self.page.evaluate("document.documentElement.scrollWidth") - self.page.viewport_size["width"]
