"""Asking for an action on the battlefield."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from featroll.core.characters import S
from featroll.scenes.fighters import Fighter
from featroll.scenes.ground.moves import Deed, Moves
from featroll.scenes.ground.moving import go
from featroll.scenes.ground.rules import Ground
from featroll.scenes.ground.tactics import save_someone, sensible_move, throws_away_an_edge
from featroll.scenes.prompts import Decision, Move, PromptKind
from featroll.scenes.words import Line

T = TypeVar("T")
_TACTICAL = ("move:closer", "move:back", "move:rise", "move:thing", "move:around")
_PASS = Move("pass", "Do nothing", "pass", None)


def ask_action(
    ground: Ground[S], fighter: Fighter[S], question: Line, own: Callable[[], Iterable[Move[T]]], *, roams: bool = True
) -> Decision[T] | None:
    """As `Fight.ask`, with the ready-made moves beside the game's `own`. None if one of those took the turn.

    After a part move they are asked again, so `own` may be called twice. Its first move is the one that it suggests,
    which should be a `pass` when no attack could do anything. A chosen move's `to` has been walked to on return.
    Without `roams`, as for a second attack, only the game's own moves are offered.
    """
    while True:
        moves: Iterable[Move[Any]] = _with_ready_made(ground, fighter, own) if roams else _afresh(own)
        decision = ground.fight.ask(fighter, PromptKind.ACTION, question, moves)
        move = decision.move
        if not isinstance(move.value, Deed):
            if move.to and move.to != fighter.at:
                goal = next((each for each in ground.fight.position.things if each.id == move.thing), move.target)
                go(ground, fighter, move.to, why=f"toward {goal}" if goal else "")
            return decision
        if move.value.play(decision) or not ground.fight.can_act(fighter):
            return None


def _afresh(own: Callable[[], Iterable[Move[T]]]) -> Iterator[Move[T]]:
    yield from own()


def _with_ready_made(
    ground: Ground[S], fighter: Fighter[S], own: Callable[[], Iterable[Move[T]]]
) -> Iterator[Move[Any]]:
    theirs = iter(own())
    best = usual = next(theirs)
    if throws_away_an_edge(ground, fighter, usual):
        fighter.stands_fast = True
        from_here = next(iter(own()))
        fighter.stands_fast = False
        best = usual if from_here.action == "pass" else from_here
    if first := sensible_move(ground, fighter, best):
        first.tactical = first.id.startswith(_TACTICAL)
        yield first
    yield best
    yield usual
    yield from theirs
    yield from Moves(ground, fighter).all()


def ask_to_save(ground: Ground[S], fighter: Fighter[S]) -> bool:
    """Once the fight is won, those in peril come before anything else. Says whether that took the turn."""

    def moves() -> Iterator[Move[Any]]:
        ready = Moves(ground, fighter)
        yield save_someone(ready) or _PASS
        yield from ready.all()
        yield _PASS

    while save_someone(Moves(ground, fighter)):
        decision = ground.fight.ask(fighter, PromptKind.ACTION, f"What does {fighter} do?", moves())
        if not isinstance(decision.move.value, Deed):
            return False
        if decision.move.value.play(decision):
            return True
    return False
