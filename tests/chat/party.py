"""Invented characters, and a host's part in a roll."""

from tests.support.calls import call, refusal

SHEETS = {
    "nth": [
        {
            "name": "Kestrel",
            "attributes": dict.fromkeys(["fighting", "agility", "might", "endurance", "reason", "shoot"], "Remarkable"),
            "resources": "Excellent",
            "health": "Amazing",
            "dramaPoints": 2,
            "distinctions": ["Never Backs Down", "Eyes of a Hawk", "Old Debts"],
            "powers": [
                {"name": name, "rank": "Amazing"}
                for name in ("Wind Control", "Wind Blast", "Ward against Fire", "Speed", "Dodge", "Help", "Throw Voice")
            ],
        },
        {
            "name": "Thug",
            "attributes": dict.fromkeys(["fighting", "agility", "might", "endurance", "will"], "Typical"),
            "health": "Monstrous",
        },
    ],
    "faserip": [
        {
            "name": "Cinder Jack",
            "abilities": dict.fromkeys(["fighting", "agility", "strength", "endurance"], "Amazing"),
            "resources": "Good",
            "karma": 60,
            "health": 200,
            "powers": [{"name": "Force Field", "rank": "Good"}, {"name": "Karma Control", "rank": "Poor"}],
        },
        {
            "name": "Thug",
            "abilities": dict.fromkeys(["fighting", "agility", "strength", "endurance"], "Good"),
            "health": 90,
        },
    ],
    "hero": [
        {
            "name": "Bastion",
            "characteristics": {"strength": 30, "dexterity": 20},
            "powers": [{"power": "Energy Blast", "name": "Arc", "amount": 8}],
        },
        {"name": "Thug"},
    ],
    "aberrant": [
        {
            "name": "Breakwater",
            "attributes": {"strength": 4, "stamina": 3},
            "skills": [{"name": "Brawl", "dots": 3}],
            "willpower": 2,
        },
        {"name": "Thug", "attributes": {"strength": 2}, "skills": [{"name": "Brawl", "dots": 1}]},
    ],
    "vv": [],
}
PARTY = {
    game: [{"document": call(f"{game}.saveCharacter", sheet=sheet)["character"]["document"]} for sheet in sheets]
    for game, sheets in SHEETS.items()
}


def roll(game, text, characters=None, **fields):
    dice = {} if "rolls" in fields else {"seed": "chat"}
    return call(
        "chat.roll", game=game, text=text, characters=PARTY[game] if characters is None else characters, **dice | fields
    )


def refused(game, text, **fields):
    return refusal("chat.roll", **{"game": game, "text": text, "characters": PARTY[game]} | fields)


def saved(characters, result):
    """The characters as a host holds them after a roll."""
    new = {each["index"]: {"document": each["document"]} for each in result["characters"]}
    return [new.get(index, each) for index, each in enumerate(characters)]
