"""A Judge at the Fight view."""

import json

from playwright.sync_api import expect

from tests.console.visitor import SIMULATING
from tests.support.calls import call


def brawler(name, fighting, strength, **more):
    """An Advanced Set sheet. Health is 30 more than Fighting and Strength, and Karma is 18."""
    abilities = {"fighting": fighting, "agility": "Good", "strength": strength, "endurance": "Excellent"}
    return {"name": name, "abilities": abilities | dict.fromkeys(("reason", "intuition", "psyche"), "Typical"), **more}


HERON = brawler("Iron Heron", "Remarkable", "Excellent")  # 80 Health, and 20 damage
GAUNT = brawler("Gaunt", "Good", "Remarkable")  # 70 Health, and 30 damage


def store(visitor, items):
    visitor.page.evaluate(
        "items => items.forEach(([name, value]) => localStorage.setItem(name, JSON.stringify(value)))",
        [list(item) for item in items.items()],
    )
    visitor.page.reload()


def keep(visitor, game, *sheets):
    documents = [call(f"{game}.saveCharacter", sheet=sheet)["character"]["document"] for sheet in sheets]
    kept = [{"id": f"k{at}", "name": sheets[at]["name"], "document": each} for at, each in enumerate(documents)]
    store(visitor, {f"featroll.characters.{game}": kept})


def kept_documents(visitor, game):
    stored = visitor.page.evaluate("name => localStorage.getItem(name)", f"featroll.characters.{game}")
    return {kept["name"]: kept["document"] for kept in json.loads(stored)}


def kept_sheet(visitor, game, name):
    return call(f"{game}.saveCharacter", document=kept_documents(visitor, game)[name])["character"]["sheet"]


def moves(visitor, game):
    return json.loads(visitor.page.evaluate("name => localStorage.getItem(name)", f"featroll.fight.{game}"))["moves"]


def current_scene(visitor, game):
    return call("scene.show", scene={"document": moves(visitor, game)[-1]["document"]})["scene"]


class Table:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.question = self.page.locator(".fight-question")
        self.suggested = self.page.locator("[data-suggested]")
        self.ending = self.page.locator(".fight-ending")
        self.dialog = self.page.get_by_role("dialog")
        self.log = visitor.card("Log")

    def settle(self):
        self.page.wait_for_selector(".fight:not([aria-busy])")

    def press(self, name, within=None):
        self.visitor.press(name, within)
        self.settle()

    def pick(self, cast="Characters", **sides):
        for side, names in sides.items():
            for name in names:
                self.press(side, self.visitor.card(cast).get_by_role("listitem", name=name, exact=True))

    def chart(self):
        chart = self.page.get_by_role("list", name="Chance of winning")
        chart.wait_for(timeout=SIMULATING)
        return chart

    def start(self):
        self.press("Start the fight")
        self.page.wait_for_selector(".board, .throw")

    def choose(self, words):
        option = self.page.locator(".fight-option", has_text=words).first
        if not option.is_visible():
            self.page.locator(".fight-group", has=self.page.get_by_text(words)).first.locator("summary").click()
        option.click()
        self.settle()

    def roll(self, *throws):
        for faces in throws:
            box = self.page.get_by_role("form", name="Your dice").get_by_role("textbox")
            box.fill(str(faces))
            box.press("Enter")
            self.settle()

    def combatant(self, name):
        return self.visitor.card("Combatants").get_by_role("listitem", name=name, exact=True)

    def meter(self, name, meter="Health"):
        return self.combatant(name).locator(f"[data-meter='{meter}'] b")

    def edit(self, name, values):
        self.press(f"Edit {name}")
        self.visitor.fill(values, self.dialog)
        self.press("Apply")

    def seed_the_dice(self):
        """Have the service roll by the seeds 0, 1, 2 and so on, so that a test can play the same fight itself."""
        seeds = iter(range(10_000))

        def seeded(route):
            sent = route.request.post_data_json  # the line-up's own calls bring a seed
            route.continue_(post_data=json.dumps(sent if "seed" in sent else sent | {"seed": str(next(seeds))}))

        self.page.route("**/v1/scene/{start,act,edit}", seeded)


def duel(visitor, hero=HERON, villain=GAUNT):
    """An Advanced Set duel with the table's own dice, at the hero's first turn."""
    keep(visitor, "faserip", hero, villain)
    table = Table(visitor)
    table.pick(Heroes=[hero["name"]], Villains=[villain["name"]])
    visitor.fill({"Dice": "We roll every die"})
    table.start()
    table.roll(9, 2)
    expect(table.question).to_contain_text(f"What does {hero['name']} do?")
    return table


def trade_blows(table):
    """The hero hits on 50 and keeps the roll, the villain misses, and the hero wins the next initiative."""
    table.choose("(Blunt)")
    table.roll(50)
    table.choose("Keep the roll")
    table.roll(5, 9, 2)
