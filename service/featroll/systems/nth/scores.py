"""Inputs that a call gives bare or leaves to a character, and inputs that it must not give."""

from collections.abc import Iterable

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, camel
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.sheet import Sheet


def bare_or_own(judge: Judge, name: str, bare: Rank | None, character: CharacterInput[Sheet] | None) -> Rank:
    """The input called `name`, or else the score of that name on the character's sheet."""
    exactly_one(**{name: bare, "character": character})
    return judge.sheet(character).score(name) if character else need(bare, name)


def refuse_unused(given: Model, names: Iterable[str], when: str) -> None:
    """Refuse any of these inputs that is not at its default, because it would be ignored."""
    for name in names:
        if getattr(given, name) not in (type(given).model_fields[name].default, []):
            raise InvalidInput(f"`{camel(name)}` has no effect {when}.", camel(name))
