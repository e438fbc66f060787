"""A scene as one side may see it."""

from dataclasses import replace
from functools import partial
from typing import Any

from featroll.core.any_game import AnyCharacter
from featroll.core.characters import Meter
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result, query
from featroll.core.text import fold, nearest, one_line, quoted
from featroll.scenes import states
from featroll.scenes.examples import SCENE
from featroll.scenes.fighters import Fighter, Id, Orders
from featroll.scenes.loop import play
from featroll.scenes.offering import decider_of, options_of
from featroll.scenes.opening import OnScene, open_scene
from featroll.scenes.prompts import Move, PromptKind, Waiting
from featroll.scenes.results import AtAGlance, InTheOpen, Option, Power, State, Turn
from featroll.scenes.rules import RuledFight
from featroll.scenes.showing import at_a_glance, combatant_of, in_the_open, order_of, state_in_words, states_of
from featroll.scenes.words import public


class SeenCombatant(AtAGlance):
    """Someone in a view. The fields that may be null are given only for the viewer's own side."""

    id_in_graphql = "combatantId"

    states: list[State]
    """The states that can be seen."""
    hidden: bool = False
    """Whether other sides can neither see nor target them."""
    orders: Orders | None = None
    """Their player's standing orders."""
    meters: list[Meter] | None = None
    """Their points."""
    powers: list[Power] | None = None
    """What each of their powers does here."""
    character: AnyCharacter | None = None
    """The character as they are now. A view caches nothing, so its `snapshot` is null."""


class SeenOption(Option):
    """A legal move, as a player sees it."""

    id_in_graphql = "optionId"


class SeenPrompt(Model):
    """The decision that a scene is waiting for, as one side sees it."""

    combatant: str | None
    """Whose decision it is. Null for someone hidden."""
    decided_by: str | None
    """Whose player makes it: the same combatant, or whoever controls their mind."""
    kind: PromptKind
    """What kind of decision it is."""
    question: str
    """The decision in words."""
    options: list[SeenOption]
    """Every legal move, if the decision is this side's. They are in a plain order, and one that a foe's figures may
    bear on has no `chance`, since that or the suggestion would give those figures away."""


class View(InTheOpen):
    """A scene with nothing in it that one side may not know."""

    side: str | None
    """Whose view it is."""
    combatants: list[SeenCombatant]
    """Everyone who can be seen."""
    order: list[Turn]
    """This round's order of play. Other sides' turns have an empty label."""
    prompt: SeenPrompt | None
    """The next decision. Null when nothing is left to play."""


class ViewInput(OnScene):
    """A scene, and who is looking at it."""

    side: Id | None = None
    """The side. Without it, the view is an onlooker's."""


class ViewResult(Result):
    """What one side may see."""

    view: View
    """The view."""


@query(example={"scene": SCENE, "side": "heroes"})
def view(given: ViewInput, judge: Judge) -> ViewResult:
    """Show a scene as one side may see it. Call it on the Judge's side, and pass only the answer to the players."""
    # Even a caveat could tell what a foe's sheet holds, so the fight is opened by a Judge of its own.
    aside = judge.for_another_call(judge.cup, judge.house)
    fight, side = open_scene(given, aside).fight(aside), given.side
    waiting = play(fight).waiting
    if side is not None and side not in (sides := dict.fromkeys(each.side for each in fight.fighters)):
        raise InvalidInput(f"The scene has no side {quoted(side)}.", "side", nearest(side, sides) or list(sides)[:5])
    seen = {each.id: each for each in fight.fighters if not each.leaving and (each.side == side or not each.hidden)}
    order = [turn for turn in order_of(fight) if turn.combatant in seen]
    shown = View(
        side=side,
        combatants=[_combatant(fight, fighter, side, aside) for fighter in seen.values()],
        order=[turn if seen[turn.combatant].side == side else turn.but(label="") for turn in order],
        prompt=_prompt(fight, waiting, side) if waiting else None,
        **in_the_open(fight),
    )
    judge.note("Other sides' figures, sheets and hidden combatants were left out.")
    now = shown.prompt.question if shown.prompt else "The fight is over."
    return ViewResult(view=shown, **judge.report(f"It is {shown.round_word} {shown.round}. {now}"))


def _combatant(fight: RuledFight[Any], fighter: Fighter[Any], side: str | None, judge: Judge) -> SeenCombatant:
    fields = at_a_glance(fight, fighter)
    if fighter.side == side:
        whole = combatant_of(fight, fighter, judge)
        fields |= {name: getattr(whole, name) for name in ("hidden", "orders", "meters", "powers", "character")}
    return SeenCombatant(states=states_of(fight, fighter, partial(_state_as_seen, fight, fighter, side)), **fields)


def _state_as_seen(fight: RuledFight[Any], fighter: Fighter[Any], side: str | None, state: states.State) -> str:
    """Only its name, where its label would have a stranger's figure or a hidden name."""
    if state.secret and fighter.side != side:
        return ""
    strangers = [fight.fighter(id) for id in (fighter.id, state.other, state.until_turn_of) if id]
    strangers = [each for each in strangers if each.side != side]
    has_figures = state.amount_field or state.more_fields
    if (has_figures and strangers) or any(each.hidden for each in strangers):
        return state.title or fold(state.name).capitalize()
    return state_in_words(fight, state)


def _prompt(fight: RuledFight[Any], waiting: Waiting, side: str | None) -> SeenPrompt:
    fighter, decider = waiting.fighter, decider_of(fight, waiting)
    ids = [each.id if each.side == side or not each.hidden else None for each in (fighter, decider)]
    if decider.side != side:
        question = f"{fighter} is deciding." if ids[0] else "The Judge is deciding."
        kind = waiting.kind if ids[0] else PromptKind.ACTION
        return SeenPrompt(combatant=ids[0], decided_by=ids[1], kind=kind, question=question, options=[])
    is_action = waiting.kind is PromptKind.ACTION
    moves = sorted(
        waiting.moves, key=lambda m: ((m.action == "pass") == is_action, m.action != "attack", m.action, m.id)
    )
    options = options_of(fight, waiting, [_move_as_seen(move) for move in moves if not move.tactical])
    return SeenPrompt(
        combatant=ids[0],
        decided_by=ids[1],
        kind=waiting.kind,
        question=one_line(public(waiting.question)),
        options=[SeenOption(**vars(option)) for option in options],
    )


def _move_as_seen(move: Move[Any]) -> Move[Any]:
    return replace(move, label=public(move.label), chance=move.chance if move.open_odds else None)
