"""The fight that the operations' examples share."""

from featroll.core.json import as_json
from featroll.core.model import Json


def _character(name: str, fighting: str, strength: str) -> Json:
    abilities = {"fighting": fighting, "agility": "Good", "strength": strength, "endurance": "Excellent"}
    abilities |= dict.fromkeys(("reason", "intuition", "psyche"), "Typical")
    return {"format": 1, "sheet": {"abilities": abilities, "name": name}, "system": "faserip"}


_FIGHTERS: list[Json] = [
    {"id": "heron", "side": "heroes", "character": _character("Iron Heron", "Remarkable", "Excellent")},
    {"id": "gaunt", "side": "villains", "auto": True, "character": _character("Gaunt", "Good", "Remarkable")},
]
COMBATANTS = [each | {"character": {"document": as_json(each["character"])}} for each in _FIGHTERS]
_AT_HERONS_TURN = {
    "format": 1,
    "system": "scene",
    "game": "faserip",
    "fighters": _FIGHTERS,
    "maxRounds": 100,
    "order": [{"combatant": "heron", "number": 7}, {"combatant": "gaunt", "number": 3}],
    "stage": "TAKE_TURN",
}
SCENE = {"document": as_json(_AT_HERONS_TURN)}
