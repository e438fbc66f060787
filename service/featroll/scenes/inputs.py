"""How combatants and scenes are sent, and the fights that they open into."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from featroll.core.any_game import AnyCharacterInput, GameName, game_sheet
from featroll.core.characters import BaseSheet, Reference, SnapshotId, sheet_type
from featroll.core.errors import FeatrollError, InvalidInput, RuleViolation
from featroll.core.game import name_of_game
from featroll.core.judge import NO_HOUSE_RULES, HouseRules, Judge
from featroll.core.model import Model, Name
from featroll.core.operation import Input
from featroll.core.text import quoted
from featroll.scenes.document import MOST_COMBATANTS, Rounds, SavedPosition, SavedScene, not_a_scene, read_document
from featroll.scenes.fighters import ASK_ALWAYS, Fighter, Orders, Turn
from featroll.scenes.position import Position
from featroll.scenes.prompts import Waiting
from featroll.scenes.rules import RuledFight, SceneRules
from featroll.scenes.script import Script
from featroll.scenes.states import JudgesOwn, by_name

Id = Annotated[str, Field(min_length=1, max_length=100, pattern=r"\S")]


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


class LineUp(Input):
    combatants: Annotated[list[CombatantInput], Field(min_length=2, max_length=MOST_COMBATANTS)]
    """Who fights. They must all be of one game, and on at least two sides."""
    max_rounds: Rounds = 100
    """The round after which the fight ends with no winner."""
    game: GameName | None = None
    """The game. It is needed only when no character comes as a document or a snapshot."""


class SceneInput(Reference):
    """A scene, as an earlier result gave it. A document is used without reading the cache."""

    document: Annotated[str, Field(max_length=4_000_000)] | None = None
    """The scene's document."""
    snapshot: SnapshotId | None = None
    """The id of a cached copy."""

    @model_validator(mode="after")
    def _some_form(self) -> Self:
        if self.document is None and self.snapshot is None:
            raise InvalidInput("Give the scene's `document` or `snapshot`.")
        return self

    def to_fetch(self) -> str | None:
        return self.snapshot if self.document is None else None


class OnScene(Input):
    scene: SceneInput
    """The scene. It goes on under the same house rules as it began with, if any, unless `houseRules` names others."""


class NextMove(OnScene):
    """A change to a scene, which may say what it takes the scene to be, so that a stale one is refused."""

    move: Annotated[int, Field(ge=0, le=2_000_000_000)] | None = None
    """The scene's `move` as you last saw it. A scene at any other is a RULE_VIOLATION."""
    combatant: Id | None = None
    """Whose prompt you mean to answer. A scene that waits for anyone else is a RULE_VIOLATION."""

    def check(self, fight: RuledFight[Any], waiting: Waiting | None) -> None:
        if self.move not in (None, fight.move):
            raise RuleViolation(f"The scene is at move {fight.move:,}, not {self.move:,}. Look at it again.", "move")
        if self.combatant and not (waiting and self.combatant == waiting.fighter.id):
            raise RuleViolation(f"The scene is not waiting for {quoted(self.combatant)}.", "combatant")


@dataclass(frozen=True)
class Opened:
    """A saved scene, ready to be played from the start of its step as often as need be."""

    saved: SavedScene
    rules: SceneRules[Any]
    position: Position[Any]
    edits: dict[int, Position[Any]]

    def fight(self, judge: Judge) -> RuledFight[Any]:
        script = Script(judge, self.saved.dice, self.saved.replies, self.edits)
        fight = RuledFight(self.rules, self.position.copy(), script, judge)
        fight.move = self.saved.move
        return fight


def live_fight(rules: SceneRules[Any], position: Position[Any], judge: Judge) -> RuledFight[Any]:
    """A fight with nothing to replay."""
    script = Script(judge)
    script.live = True
    return RuledFight(rules, position, script, judge)


def rules_of(judge: Judge, game: str, field: str) -> SceneRules[Any]:
    rules: SceneRules[Any] | None = judge.installed.game(game, field).part("scene", "RULES")
    if rules is None:
        raise InvalidInput(f"The game {quoted(game)} has no scenes, since it has no rules for a whole fight.", field)
    return rules


def open_scene(given: OnScene, judge: Judge) -> Opened:
    wanted = given.scene.to_fetch()
    try:
        document = judge.snapshot(wanted) if wanted else given.scene.document
        if not isinstance(document, str):
            raise InvalidInput("This is a character's snapshot, not a scene's.")
        saved = read_document(document)
        rules = rules_of(judge, saved.game, "")
        sheet = sheet_type(judge.installed.game(saved.game, ""))
        position = _position(saved, rules, sheet, [])
        edits = {edit.prompt: _position(edit, rules, sheet, position.fighters) for edit in saved.edits}
    except FeatrollError as error:
        error.field = "scene.snapshot" if wanted else "scene.document"
        raise
    if given.house_rules is None and saved.house_rules is not None:
        judge.house = _house(judge, saved.house_rules)
    return Opened(saved, rules, position, edits)


def _house(judge: Judge, name: str) -> HouseRules:
    try:
        return judge.installed.house(name) if name else NO_HOUSE_RULES
    except InvalidInput as error:
        detail = f"The scene began under the house rules {quoted(name)}, which are not here. Add them, or name others."
        raise InvalidInput(detail, "houseRules", error.suggestions) from None


def _position(
    saved: SavedPosition, rules: SceneRules[Any], sheet: type[BaseSheet], before: Sequence[Fighter[Any]]
) -> Position[Any]:
    fighters, kinds = [], {**rules.states, **by_name(JudgesOwn)}
    for n, each in enumerate(saved.fighters):
        if (each.character is None and n >= len(before)) or any(s.name not in kinds for s in each.states):
            raise not_a_scene()
        own = before[n].own_sheet if each.character is None else sheet.from_stored(each.character)
        states = tuple(
            kinds[s.name].given(s.amount, s.other, s.last_round, until_turn_of=s.until_turn_of, title=s.title)
            for s in each.states
        )
        fighters.append(
            Fighter(each.id, each.side, each.auto, own, states, each.leaving, None, each.hidden, each.orders)
        )
        fighters[-1].rename(each.called or own.name)
    order = tuple(Turn(turn.combatant, turn.number) for turn in saved.order)
    place = (saved.round, order, saved.stage, saved.index)
    return Position(fighters, saved.max_rounds, *place, saved.over, saved.winner, saved.stopped, saved.paused)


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
    fighters = newcomers(judge, game, given.combatants, [], "combatants")
    if len({fighter.side for fighter in fighters}) < 2:
        raise InvalidInput(f"A fight needs two sides, and everyone is on {quoted(fighters[0].side)}.", "combatants")
    fight = live_fight(rules, Position(fighters, given.max_rounds), judge)
    for n, fighter in enumerate(fighters):
        admit(fight, fighter, f"combatants.{n}")
    check_size(fight, "combatants")
    return fight


def check_size(fight: RuledFight[Any], field: str) -> None:
    """Only what joins a scene is measured, so that no scene is ever too large to play on."""
    judge = fight.judge
    size = sum(len(each.sheet.to_document().encode()) for each in fight.fighters if not each.leaving)
    if size > judge.limits.max_scene_bytes:
        raise judge.limits.exceeded("max_scene_bytes", "The combatants' sheets have too many bytes", field)


def newcomers(
    judge: Judge, game: str, given: Sequence[CombatantInput], present: Sequence[Fighter[Any]], at: str
) -> list[Fighter[Any]]:
    taken, fighters = {fighter.id for fighter in present if not fighter.leaving}, []
    for n, each in enumerate(given):
        if each.id in taken:
            raise InvalidInput(f"Two combatants have the id {quoted(each.id)}.", f"{at}.{n}.id")
        taken.add(each.id)
        sheet = game_sheet(judge, each.character, game, f"{at}.{n}.character")
        fighters.append(
            Fighter(each.id, each.side, each.auto, sheet, hidden=each.hidden, orders=each.orders or ASK_ALWAYS)
        )
        fighters[-1].rename(each.name or sheet.name)
    _number_twins(fighters, [fighter.name for fighter in present if not fighter.leaving])
    return fighters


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
