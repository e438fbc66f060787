"""The order of play: initiative by side, rolled anew each round."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.scenes.fighters import Turn
from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.combat.initiative import (
    INITIATIVE_DIE,
    initiative_modifier,
    initiative_total,
    side_intuition,
)
from featroll.systems.faserip.form import Form
from featroll.systems.faserip.scene.combatants import Battle, Combatant, is_standing
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.states import Stunned

Side = list[Combatant]


class _Rolled(NamedTuple):
    total: int
    side: Side


def order_of_play(fight: Battle) -> list[Turn]:
    sides: dict[str, Side] = {}
    for fighter in fight.contenders:
        if is_standing(fighter):
            sides.setdefault(fighter.side, []).append(fighter)
    if fight.over:  # all that is left is to help the dying
        return [Turn(fighter.id) for side in sides.values() for fighter in side]
    rolled = _in_order(fight, [_Rolled(_initiative(fight, side), side) for side in sides.values()])
    if fight.narrated:
        tie = ", with the tie rolled off" if len({each.total for each in rolled}) < len(rolled) else ""
        fight.tell("initiative", None, "Initiative for round {}: {}{}.", fight.round, _totals(rolled), tie)
    return [Turn(fighter.id, total) for total, side in rolled for fighter in side]


def _totals(rolled: list[_Rolled]) -> Words:
    """The table hears only the order, and nothing of a side that is all in hiding."""
    parts: list[Words] = []
    is_first = True
    for total, side in rolled:
        if all(each.hidden for each in side):
            parts.append(Secret("{} {}, " if is_first else ", {} {}", side[0].side, total))
        else:
            parts.append(Words("{}{}" if is_first else ", {}{}", side[0].side, Secret(" {}", total)))
            is_first = False
    return Words("{}" * len(parts), *parts)


def _initiative(fight: Battle, side: Side) -> int:
    members = [(kit_of(fight, each).form, not each.has(Stunned)) for each in side]
    key = "initiative", *[(id(form), can_act) for form, can_act in members]
    modifier = fight.once(key, _modifier, fight.silent_judge, members)
    return initiative_total(fight.rolling(side[0]).roll(INITIATIVE_DIE, "initiative"), modifier)


def _modifier(judge: Judge, members: list[tuple[Form, bool]]) -> int:
    intuition, bonus = side_intuition(judge, members)
    return initiative_modifier(judge, intuition) + bonus if intuition else 0


def _in_order(fight: Battle, rolled: list[_Rolled]) -> list[_Rolled]:
    """Highest first. Sides that tie roll a plain die against each other, as often as it takes."""
    marks: list[tuple[int, ...]] = [(each.total,) for each in rolled]
    while len(set(marks)) < len(marks):
        marks = [
            (*mark, fight.rolling(side[0]).roll(INITIATIVE_DIE, "initiative tie")) if marks.count(mark) > 1 else mark
            for mark, (_, side) in zip(marks, rolled, strict=True)
        ]
    return [rolled[n] for n in sorted(range(len(rolled)), key=marks.__getitem__, reverse=True)]
