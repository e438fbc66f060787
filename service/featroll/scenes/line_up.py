"""Who is in a fight: how combatants are sent, and how they join."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Annotated, Any

from pydantic import Field

from featroll.core.any_game import AnyCharacterInput, GameName, game_sheet
from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.game import name_of_game
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import Input
from featroll.core.text import quoted
from featroll.scenes.document import MOST_COMBATANTS, Rounds
from featroll.scenes.fighters import ASK_ALWAYS, Cover, Fighter, Id, Orders, Role
from featroll.scenes.opening import live_fight, rules_of
from featroll.scenes.placing import Length, Setting, furnish, ground_of, place
from featroll.scenes.points import Place
from featroll.scenes.position import Position
from featroll.scenes.rules import RuledFight


class CombatantInput(Model):
    """Someone who joins a fight."""

    id: Id
    """Your own name for them, such as a token's id. No two combatants may share one."""
    side: Id
    """Their side. There may be any number of sides."""
    character: AnyCharacterInput
    """Their character."""
    name: Name | None = None
    """What the fight calls them, if not the name on their sheet, which keeps its own. Twins are numbered."""
    auto: bool = False
    """Whether they play themselves, always taking the suggested option."""
    hidden: bool = False
    """Whether other sides can neither see nor target them, until they act or the Judge reveals them."""
    orders: Orders | None = None
    """Their player's standing orders."""
    count: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """That many copies, with the ids `<id>-1`, `<id>-2` and so on."""
    role: Role = Role.FIGHTER
    """Whether they fight, or are only in harm's way."""
    at: Place | None = None
    """Where they stand, in meters. It gives the scene a map."""
    cover: Cover = Cover.NONE
    """Their cover against ranged attacks, until they move."""
    rested: bool = False
    """Whether they come in with full points and no lasting state, whatever their sheet says."""


class LineUp(Setting, Input):
    combatants: Annotated[list[CombatantInput], Field(min_length=2, max_length=MOST_COMBATANTS)]
    """Who fights. They must all be of one game, and on at least two sides."""
    max_rounds: Rounds = 100
    """The round after which the fight ends with no winner."""
    game: GameName | None = None
    """The game. It is needed only when no character comes as a document or a snapshot."""
    apart: Length | None = None
    """The gap between the sides, such as `3 areas` or `40 m`, for those with no `at`. It gives the scene a map."""


Newcomer = tuple[Fighter[Any], CombatantInput, str]  # with the field that they came in


def line_up(given: LineUp, judge: Judge) -> RuledFight[Any]:
    """A new fight, before its first round."""
    game, field = given.game, "game"
    for n, each in enumerate(given.combatants):
        if game is None and not each.character.is_bare_sheet:
            field = f"combatants.{n}.character"
            game = name_of_game(type(game_sheet(judge, each.character, None, field)))
    if game is None:
        raise InvalidInput("`game` is needed, since a bare sheet does not say which game it is for.", "game")
    rules = rules_of(judge, game, field)
    joining = newcomers(judge, game, given.combatants, [], "combatants")
    fighters = [fighter for fighter, _, _ in joining]
    if len(sides := {fighter.side for fighter in fighters if not fighter.bystander}) < 2:
        who = f"everyone who fights is on {quoted(sides.pop())}" if sides else "everyone is a bystander"
        raise InvalidInput(f"A fight needs two sides, and {who}.", "combatants")
    fight = live_fight(rules, Position(fighters, given.max_rounds), judge)
    bring_in(fight, joining, given, given.apart)
    check_size(fight, "combatants")
    return fight


def bring_in(fight: RuledFight[Any], joining: Sequence[Newcomer], setting: Setting, apart: str | None = None) -> None:
    """Make ready those who have just been added to a fight, and set out its things and hazards."""
    for fighter, given, at in joining:
        admit(fight, fighter, at)
        if given.rested:
            _rest(fight, fighter)
        if given.at or given.cover is not Cover.NONE:
            ground_of(fight, f"{at}.at" if given.at else f"{at}.cover")
    fight.position.mapped |= any(each.at for each in setting.things) or any(each.at for each in setting.hazards)
    place(fight, [(fighter, given.at) for fighter, given, _ in joining], apart)
    furnish(fight, setting)


def _rest(fight: RuledFight[Any], fighter: Fighter[Any]) -> None:
    rules = fight.rules
    for _ in range(2):  # a state may bar the points, as death does, or follow from them
        for kind in list(rules.lasting_states(fight, fighter)):
            with suppress(InvalidInput):
                rules.set_lasting(fight, fighter, kind, False)
        for name, current, full in list(rules.meters(fight, fighter)):
            if full is not None and current < full:
                with suppress(InvalidInput):
                    rules.set_meter(fight, fighter, name, full)
    fighter.states = ()


def check_size(fight: RuledFight[Any], field: str) -> None:
    """Only what joins a scene is measured, so that no scene is ever too large to play on."""
    judge = fight.judge
    size = sum(len(each.sheet.to_document().encode()) for each in fight.fighters if not each.leaving)
    if size > judge.limits.max_scene_bytes:
        raise judge.limits.exceeded("max_scene_bytes", "The combatants' sheets have too many bytes", field)


def newcomers(
    judge: Judge, game: str, given: Sequence[CombatantInput], present: Sequence[Fighter[Any]], at: str
) -> list[Newcomer]:
    taken, joining = {fighter.id for fighter in present if not fighter.leaving}, []
    for n, each in enumerate(given):
        if each.count and len(taken) + each.count + len(given) - n - 1 > MOST_COMBATANTS:
            raise InvalidInput(
                f"This gang would pass a scene's limit of {MOST_COMBATANTS} combatants.", f"{at}.{n}.count"
            )
        sheet = game_sheet(judge, each.character, game, f"{at}.{n}.character")
        for id in [f"{each.id[:96]}-{number + 1}" for number in range(each.count)] if each.count else [each.id]:
            if id in taken:
                raise InvalidInput(f"Two combatants have the id {quoted(id)}.", f"{at}.{n}.id")
            taken.add(id)
            fighter = Fighter(id, each.side, each.auto, sheet, hidden=each.hidden, orders=each.orders or ASK_ALWAYS)
            fighter.bystander, fighter.cover = each.role is Role.BYSTANDER, each.cover
            fighter.rename(each.name or sheet.name)
            joining.append((fighter, each, f"{at}.{n}"))
    _number_twins([fighter for fighter, _, _ in joining], [fighter.name for fighter in present if not fighter.leaving])
    return joining


def _number_twins(joining: Sequence[Fighter[Any]], present: list[str]) -> None:
    """Two Thugs join as Thug 1 and Thug 2. Nobody who is already there is renamed."""
    names = [*present, *(fighter.name for fighter in joining)]
    used = set(names)
    for fighter in joining:
        name, stem = fighter.name, fighter.name[:190]
        if names.count(name) > 1 or f"{stem} 1" in present:
            numbered = (f"{stem} {number}" for number in count(2 if name in present else 1))
            fighter.rename(next(each for each in numbered if each not in used))
            used.add(fighter.name)


def admit(fight: RuledFight[Any], fighter: Fighter[Any], at: str) -> None:
    try:
        fight.judge.document_of(fighter.sheet)
        fight.rules.admit(fight, fighter)
    except FeatrollError as error:
        who = f"{quoted(fighter.name)} (combatant {quoted(fighter.id)})"
        field = error.field or "character"
        raise type(error)(f"{who} cannot fight. {error.detail}", field, error.suggestions).under(at) from None
