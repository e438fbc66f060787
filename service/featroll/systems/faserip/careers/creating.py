"""Making a hero, by the dice and by whatever the player chooses."""

from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character
from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Choice, Name
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted, fold, listed, nearest, quoted
from featroll.mechanics.choices import OpenChoice
from featroll.mechanics.figures import look_up
from featroll.systems.faserip.careers.slots import bare_name, fill_powers, fill_talents
from featroll.systems.faserip.careers.tables import (
    ABILITY_MODIFIER,
    CREATION,
    ORIGINS,
    POWER_CATEGORIES,
    STARTING_COUNTS,
    STARTING_POWERS,
    TALENT_CATEGORIES,
    Counted,
    OriginRow,
    lowest_of,
    names_in,
    roll_on,
    roll_rank,
    skip_dice,
    starting_talent,
)
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.sheet import Abilities, PrimaryAbility, Sheet, Talent
from featroll.systems.faserip.status import called

_Names = Annotated[list[Name], Field(max_length=20)]
_Extras = Annotated[int, Field(ge=0, le=20)]
_COUNTED: tuple[Counted, ...] = ("powers", "talents", "contacts")


class Identity(Choice):
    """Whether the world knows who is under the mask."""

    SECRET = auto()
    PUBLIC = auto()


class CreateCharacterInput(RollingInput):
    """A new hero's name, and anything that the player would rather choose than roll."""

    name: Name
    """What the hero is called."""
    real_name: Name | None = None
    """Who they are out of costume."""
    origin: Name | None = None
    """Altered Human, Mutant, Hi-Tech, Robot or Alien. Without it, it is rolled."""
    raised_ability: PrimaryAbility | None = None
    """The ability that an Altered Human raises by a rank. Without it, their lowest."""
    roll_resources: bool = False
    """A Hi-Tech hero rolls for Resources as the others do, in place of taking Good."""
    identity: Identity | None = None
    """Whether their identity is secret, which costs Popularity, or public. Without it, secret."""
    with_mutants: bool = False
    """They are no mutant but keep company with mutants, which costs Popularity."""
    disliked: bool = False
    """They are generally disliked, which costs Popularity."""
    powers: _Names = []
    """Powers by name, such as `Flight` or `Absorption (cold)`. Their ranks, and any slots left, are rolled."""
    talents: _Names = []
    """Talents by name. Any slots left are rolled."""
    contacts: _Names = []
    """Their contacts. Any left out go on the sheet unnamed."""
    extra_powers: _Extras = 0
    """More slots for powers, at two ranks of Resources each."""
    extra_talents: _Extras = 0
    """More slots for talents, at a rank of Resources each."""
    extra_contacts: _Extras = 0
    """More contacts, at a rank of Resources each."""


class CreateCharacterResult(RolledResult):
    """A new hero."""

    character: Character[Sheet]
    """The hero, ready to play."""
    choices: list[OpenChoice]
    """The choices that were left to the dice or to a default."""
    warnings: list[str]
    """Any input that did not apply to the origin that was rolled."""


def _origin(judge: Judge, asked: str | None) -> tuple[str, OriginRow]:
    if asked is None:
        return roll_on(judge, ORIGINS, "origin")
    names = list(judge.rows(ORIGINS))
    name = next((name for name in names if fold(name) == fold(asked).replace("high", "hi")), None)
    if name is None:
        raise InvalidInput(f"There is no origin {quoted(asked)}.", "origin", nearest(asked, names) or names)
    skip_dice(judge, 100)
    return name, judge.read(ORIGINS, name)


def _changed(judge: Judge, rank: Rank, steps: int) -> Rank:
    """A rank after a change at creation, which stops at Feeble and Monstrous."""
    rows, index = judge.rows(CREATION), rank.index + steps
    low, high = rows["lowest-rank"], rows["highest-rank"]
    kept = min(max(index, RANKS.of(low.value).index), RANKS.of(high.value).index)
    if kept != index:
        judge.cite(CREATION, low if kept > index else high)
    return lowest_of(kept)


def _abilities(judge: Judge, origin: OriginRow, asked: PrimaryAbility | None) -> tuple[Abilities, str]:
    """The seven abilities, and the name of the one that the origin may raise."""
    rolled = Abilities(**{name: roll_rank(judge, origin.column, name.title()) for name in Abilities.model_fields})
    judge.note("Column {} gives {}.", origin.column, ", ".join(f"{name.title()} {rank}" for name, rank in rolled))
    name = (origin.raises or asked or rolled.lowest()).lower()
    if not origin.raised_by:
        return rolled, name
    raised = _changed(judge, getattr(rolled, name), origin.raised_by)
    judge.note("The origin raises {} to {}.", name.title(), raised)
    return rolled.but(**{name: raised}), name


def _resources(judge: Judge, origin: OriginRow, *, rolls: bool) -> Rank:
    if origin.takes_resources and not rolls:
        skip_dice(judge, 100)
        return lowest_of(origin.takes_resources.index)
    modifier, _ = roll_on(judge, ABILITY_MODIFIER, "Resources")
    resources = _changed(judge, origin.resources, int(modifier) + origin.resource_ranks)
    judge.note("Resources start at {}, and the roll of {} ranks leaves {}.", origin.resources.name, modifier, resources)
    return resources


def _popularity(judge: Judge, origin: OriginRow, given: CreateCharacterInput) -> int:
    reasons = {
        f"{(given.identity or Identity.SECRET).lower()}-identity": True,
        "with-mutants": given.with_mutants and not origin.is_mutant,
        "disliked": given.disliked,
    }
    popularity = origin.popularity + sum(look_up(judge, CREATION, key) for key, holds in reasons.items() if holds)
    if given.identity is not Identity.PUBLIC:
        judge.note("Popularity is {} in costume, and {} out of it.", popularity, max(popularity, 0))
    return popularity


def _count(judge: Judge, origin: OriginRow, what: Counted) -> tuple[int, int]:
    """How many the hero starts with, and the most that they may have."""
    _, row = roll_on(judge, STARTING_COUNTS, f"number of {what}")
    count, most = getattr(row, what)
    if what == "powers" and origin.powers:
        count = max(min(count + origin.powers, most), look_up(judge, CREATION, "least-powers"))
    if what == "contacts":
        most = most if origin.most_contacts is None else origin.most_contacts
        count = max(min(count, most), origin.least_contacts)
    judge.note("The hero starts with {}, and may have {}.", counted(count, what[:-1]), max(count, most))
    return count, max(count, most)


def _buy_extras(judge: Judge, resources: Rank, extras: int, room: int, what: Counted) -> Rank:
    if not extras:
        return resources
    field, ranks = f"extra{what.title()}", extras * look_up(judge, CREATION, f"extra-{what}")
    if extras > room:
        raise RuleViolation(f"The dice leave room for {counted(room, 'more ' + what[:-1])}, not {extras}.", field)
    left = _changed(judge, resources, -ranks)
    if left.index != resources.index - ranks:
        raise RuleViolation(
            f"That costs {counted(ranks, 'rank')} of Resources, which are only {resources.name}.", field
        )
    judge.note("Buying {} leaves Resources at {}.", counted(extras, "more " + what[:-1]), left)
    return left


def _contacts(named: list[str], count: int) -> list[str]:
    if len(named) > count:
        detail = f"The hero has {counted(count, 'contact')}, not {len(named)}. `extraContacts` buys more."
        raise RuleViolation(detail, "contacts")
    return [*named, *(f"Unnamed contact {number}" for number in range(len(named) + 1, count + 1))]


def _warnings(given: CreateCharacterInput, name: str, origin: OriginRow) -> list[str]:
    idle = {
        "raisedAbility": given.raised_ability and (origin.raises or not origin.raised_by),
        "withMutants": given.with_mutants and origin.is_mutant,
    }
    return [f"`{field}` was not used: it does not apply to the origin {name}." for field in idle if idle[field]]


@mutation(example={"name": "Night Heron", "seed": "heron"})
def create_character(given: CreateCharacterInput, judge: Judge) -> CreateCharacterResult:
    """Roll a whole hero. Whatever the book lets a player choose may be given instead."""
    origin_name, origin = _origin(judge, given.origin)
    judge.note("The origin is {}.", origin_name)
    abilities, raised = _abilities(judge, origin, given.raised_ability)
    resources = _resources(judge, origin, rolls=given.roll_resources)
    counts = {what: _count(judge, origin, what) for what in _COUNTED}
    slots: dict[Counted, int] = {}
    for what, (count, most) in counts.items():
        extras = getattr(given, f"extra_{what}")
        resources, slots[what] = _buy_extras(judge, resources, extras, most - count, what), count + extras
    powers, abilities = fill_powers(judge, given.powers, slots["powers"], abilities, is_alien=origin_name == "Alien")
    talents = fill_talents(judge, given.talents, slots["talents"], origin)
    for name in talents:
        judge.note("The hero has the talent {}.", name)
        if row := starting_talent(judge, bare_name(name)):
            slots["contacts"] += row.contacts
            resources = lowest_of(max(resources.index, (row.least_resources or resources).index))
    if origin.most_contacts is not None:
        slots["contacts"] = min(slots["contacts"], origin.most_contacts)
    sheet = Sheet(
        name=given.name,
        identity=given.real_name,
        origin=origin_name,
        abilities=abilities,
        health=abilities.total("health"),
        karma=abilities.total("karma"),
        resources=resources,
        popularity=_popularity(judge, origin, given),
        powers=powers,
        talents=[Talent(name=name) for name in talents],
        contacts=_contacts(given.contacts, slots["contacts"]),
    )
    choices = _open_choices(judge, given, sheet, origin, raised, slots)
    held = listed(
        [f"{power.name} {power.rank.name}" if power.rank else power.name for power in powers] or ["none"], "and"
    )
    summary = f"{called(sheet)}: {origin_name}, Health {sheet.health}, Karma {sheet.karma}. Powers: {held}."
    return CreateCharacterResult(
        character=judge.keep(sheet),
        choices=choices,
        warnings=_warnings(given, origin_name, origin),
        **judge.report_roll(summary),
    )


def _power_options(judge: Judge) -> list[str]:
    starts, options = judge.rows(STARTING_POWERS), list[str]()
    for name in names_in(judge, POWER_CATEGORIES):
        start = starts.get(name)
        forms = [*start.forms, *filter(None, [start.damage_type])] if start else []
        options += [f"{name} ({form})" for form in forms] or [name]
    return sorted(options)


def _open_choices(
    judge: Judge, given: CreateCharacterInput, sheet: Sheet, origin: OriginRow, raised: str, slots: dict[Counted, int]
) -> list[OpenChoice]:
    choices: list[OpenChoice] = []

    def offer(field: str, question: str, options: list[str], chosen: list[str], count: int = 1) -> None:
        choices.append(OpenChoice(field=field, question=question, options=options, count=count, chosen=chosen))

    if given.origin is None:
        offer("origin", "Where do their powers come from?", list(judge.rows(ORIGINS)), [str(sheet.origin)])
    if origin.raised_by and not (origin.raises or given.raised_ability):
        offer(
            "raisedAbility", "Which ability goes up a rank?", [each.label for each in PrimaryAbility], [raised.title()]
        )
    if given.identity is None:
        offer("identity", "Is their identity secret or public?", [each.label for each in Identity], ["Secret"])
    if len(given.powers) < len(sheet.powers):
        names = [power.name for power in sheet.powers]
        offer("powers", "Which powers do they have?", _power_options(judge), names, slots["powers"])
    if len(given.talents) < len(sheet.talents):
        options, names = sorted(names_in(judge, TALENT_CATEGORIES)), [talent.name for talent in sheet.talents]
        offer("talents", "Which talents do they have?", options, names, slots["talents"])
    if len(given.contacts) < slots["contacts"]:
        offer("contacts", "Whom can they call on?", [], sheet.contacts, slots["contacts"])
    return choices
