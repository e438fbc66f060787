"""A prompt as it is shown. It stays short, since a move on each of a gang is offered once."""

from collections.abc import Hashable, Iterable
from math import dist
from typing import Any

from featroll.core.shapes import members
from featroll.core.text import one_line
from featroll.scenes.fighters import Fighter
from featroll.scenes.prompts import Move, PromptKind, Waiting
from featroll.scenes.results import Alike, Health, Option, Prompt
from featroll.scenes.rules import RuledFight

_SHORT = 25  # options. Past that, a gang is offered once however its members have fared
_CHANCE_OF = {"attack": "to hit", "throw": "to hit", "break": "to break it", "escape": "to get free"}


def health_of(fight: RuledFight[Any], fighter: Fighter[Any]) -> Health:
    if not fight.rules.is_standing(fight, fighter):
        return Health.DOWN
    _, current, full = next(iter(fight.rules.meters(fight, fighter)))
    if full is None or current >= full:
        return Health.UNHURT
    return Health.HURT if current * 2 > full else Health.BADLY_HURT


def prompt_of(fight: RuledFight[Any], waiting: Waiting) -> Prompt:
    return Prompt(
        combatant=waiting.fighter.id,
        decided_by=decider_of(fight, waiting).id,
        kind=waiting.kind,
        question=one_line(str(waiting.question)),
        options=options_of(fight, waiting, waiting.moves),
    )


def decider_of(fight: RuledFight[Any], waiting: Waiting) -> Fighter[Any]:
    return fight.master_of(waiting.fighter) if waiting.kind is PromptKind.ACTION else waiting.fighter


def options_of(fight: RuledFight[Any], waiting: Waiting, moves: list[Move[Any]]) -> list[Option]:
    """The first move stays first. Of the others that are alike, the one with the nearest target is shown."""
    targets = {move.target for move in moves if move.target and move.target.name[-1].isdigit()}
    gangs = {each: (each.side, each.name.rstrip("0123456789")) for each in targets}
    groups = _grouped(moves, {each: (gang, _looks(fight, each)) for each, gang in gangs.items()})
    if len(groups) > _SHORT:
        groups = _grouped(moves, dict(gangs))
    start = waiting.fighter.at
    for group in groups:
        if len(group) > 1:
            group.sort(key=lambda move: (move is not moves[0], dist(start, move.target.at) if move.target else 0))
    return [_option(fight, waiting, *group) for group in groups]


def _looks(fight: RuledFight[Any], fighter: Fighter[Any]) -> Hashable:
    seen = frozenset(state.title or state.name for state in fighter.states if not state.secret)
    return health_of(fight, fighter), seen, fighter.cover, fighter.footing


def _grouped(moves: Iterable[Move[Any]], kinds: dict[Fighter[Any], Hashable]) -> list[list[Move[Any]]]:
    groups: dict[Hashable, list[Move[Any]]] = {}
    for move in moves:
        key: Hashable = move.id
        if move.target and move.target in kinds:
            key = move.id.rpartition(move.target.id)[::2], kinds[move.target]
        groups.setdefault(key, []).append(move)
    return list(groups.values())


def _option(fight: RuledFight[Any], waiting: Waiting, move: Move[Any], *alike: Move[Any]) -> Option:
    mapped, start = fight.position.mapped, waiting.fighter.at
    thing = next((each.at.point for each in fight.position.things if each.id == move.thing and each.at), None)
    aim = move.target.at if move.target else thing
    usual = _CHANCE_OF.get(move.action, "to succeed")
    return Option(
        id=move.id,
        label=one_line(str(move.label)),
        action=move.action,
        target=move.target.id if move.target else None,
        thing=move.thing,
        power=move.power,
        chance=move.chance,
        chance_of=None if move.chance is None else move.chance_of or usual,
        distance=round(dist(start, aim), 2) if mapped and aim else None,
        to=move.to.place if mapped and move.to and move.to != start else None,
        reach=move.reach,
        takes_shift=move.shifts,
        inputs=list(members(move.takes)) if move.takes else [],
        alike=[Alike(id=each.id, target=each.target.id) for each in alike if each.target],
    )
