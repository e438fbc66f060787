"""What the operations share in reading their inputs."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, RollingInput
from featroll.core.text import listed, one_line
from featroll.mechanics.participants import Participant
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.sheet import Sheet

FROM_ATTACKER = "beside `attacker`, whose sheet gives it"
FROM_CHARACTER = "beside `character`, whose sheet gives it"
FROM_TARGET = "beside `target`, whose sheet gives it"


class OneCharacterInput(Input):
    """A character."""

    character: CharacterInput[Sheet]
    """The character."""


class ChangedResult(Result):
    character: Character[Sheet]
    """The character afterward."""


def hero_in(judge: Judge, character: CharacterInput[Sheet] | None, at: str = "character") -> Hero | None:
    """The character in the input called `at`, if one was given."""
    return Hero(judge, judge.sheet(character), at) if character else None


def score_of(
    judge: Judge, name: Characteristic, character: CharacterInput[Sheet] | None, field: str, bare: int | None
) -> int:
    """A characteristic, from the input called `field` or else from `character`."""
    return Participant.of(judge, character).bare_or_own(field, bare, lambda sheet: Hero(judge, sheet).stated(name))


def require_able(given: Input, hero: Hero | None) -> None:
    """Refuse a roll by someone who cannot act. Asking for odds is no action, so that is answered."""
    if hero and isinstance(given, RollingInput):
        hero.check_able()
    disregard_condition(hero)


def require_alive(given: Input, hero: Hero | None) -> None:
    """As `require_able`, for someone who need only be alive."""
    if hero and isinstance(given, RollingInput):
        hero.check_alive()
    elif hero and hero.dead:
        disregard_condition(hero)


def disregard_condition(hero: Hero | None) -> None:
    """For an operation that only looks up what a character can do."""
    if hero and (condition := hero.condition):
        hero.judge.note(
            "{} is {}. That is ignored here: these are their figures when able.", hero.name, condition.in_words
        )


def disregard_powers(hero: Hero | None, *names: str) -> None:
    """Say that any of these powers that are on have not been counted, though they might bear on the result."""
    if hero and (labels := [power.label for power in hero.in_effect("Characteristics", *names)]):
        hero.judge.note("Ignored on {}'s sheet, for you to apply: {}.", hero.name, listed(labels, "and"))


def named(hero: Hero | None, before: str = "", after: str = "") -> str:
    """A character's part in a summary, which is nothing when they came as bare values."""
    return f"{before}{one_line(hero.name, 60)}{after}" if hero else ""
