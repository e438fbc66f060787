"""Lines as players type them: each rolls what was meant, or is answered with a line that plays."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from featroll import FeatrollError
from tests.chat.party import roll
from tests.support.calls import call

LINES = [
    (game, company, text, operation)
    for game, companies in tomllib.loads(Path(__file__).with_name("typed_lines.toml").read_text()).items()
    for company, lines in companies.items()
    for text, operation in lines.items()
]
# Each lacks something that only the Judge can give, or that the game's source does not have.
REFUSED = {"popularity roll", "PER roll", "intelligence check"}


@cache
def cast(game):
    if game == "vv":
        return [{"sheet": {"name": "Lamplighter", "attributes": {"agility": 14, "endurance": 12, "intelligence": 13}}}]
    sheets = {sheet["name"]: sheet for sheet in call(f"{game}.stock")["sheets"]}
    return [{"sheet": sheets[name]} for name in ("Tinder Jane", "Thug", "Police Officer")]


@pytest.mark.parametrize(("game", "company", "text", "operation"), LINES, ids=[line[2] for line in LINES])
def test_a_typed_line(game, company, text, operation):
    characters = cast(game) if company == "cast" else []
    if text not in REFUSED:
        assert roll(game, text, characters)["operation"].partition(".")[2] == operation
        return
    with pytest.raises(FeatrollError) as refusal:
        roll(game, text, characters)
    assert roll(game, refusal.value.suggestions[0], characters)["dice"]["rolls"]
