"""A FEAT in a fight: its odds, its roll, and the Invokes and Negative Success that may follow the roll."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from featroll.core.errors import FeatrollError
from featroll.core.judge import Judge
from featroll.core.text import quoted
from featroll.scenes.prompts import Decision, Move, PromptKind
from featroll.scenes.words import Line, Secret, Words
from featroll.systems.nth.drama.invokes import invokable, name_key
from featroll.systems.nth.drama.points import MOST_POINTS, point_cost, with_drama_points
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.attempt import Attempt, Extent, Feat, Shifts, cell_in_words, roll_as_seen
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.talents import talents_for
from featroll.systems.nth.feats.universal import Color, Odds
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.injury.complications import complication_in, with_complication, worsened
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, own_shifts
from featroll.systems.nth.scene.kit import kit_of
from featroll.systems.nth.scene.states import Advantage, FoesInvokes, FreeInvokes, NextFeat, Past
from featroll.systems.nth.sheet import Complication, Power, TalentUse, Track
from featroll.systems.nth.status import why_out


class Task(NamedTuple):
    """A FEAT to be made. A Negative Success is paid for with a Complication on the side of `track`.

    `use` and `power` say which Talents help it.
    """

    actor: Actor
    intensity: Rank
    action: Action | None = None
    autohit: bool = False
    green_hurts: bool = False
    track: Track = Track.HEALTH
    use: TalentUse | None = None
    power: Power | None = None

    def line_up(self, judge: Judge) -> Attempt:
        return self.actor.line_up(
            judge, self.intensity, self.action, autohit=self.autohit, green_hurts=self.green_hurts
        )

    def shifted(self, *shifts: tuple[int, str]) -> "Task":
        return self._replace(actor=self.actor._replace(shifts=(*self.actor.shifts, *shifts))) if shifts else self


def task_of(
    fight: NthFight,
    fighter: NthFighter,
    rank: Rank,
    intensity: Rank,
    action: Action | None,
    shifts: Shifts = (),
    use: TalentUse | None = None,
    power: Power | None = None,
) -> Task:
    """A FEAT with the shifts that the fighter's own states give, and their Talents for that `use` or `power`."""
    talents = talents_for(kit_of(fight, fighter).training, use, power) if fighter.sheet.talents else ()
    actor = Actor(rank, None, sum(each.shift or 0 for each in talents), (*own_shifts(fight, fighter), *shifts))
    return Task(actor, intensity, action, use=use, power=power)


def with_decision(fight: NthFight, fighter: NthFighter, task: Task, decision: Decision[Any]) -> Task:
    with blaming_input():
        return with_effort_of(fight, fighter, task, decision)


def with_effort_of(fight: NthFight, fighter: NthFighter, task: Task, decision: Decision[Any]) -> Task:
    """Add the Judge's shift and any further input to a FEAT, and charge the sheet for what is Invoked."""
    if decision.shift:
        task = task.shifted((decision.shift, "The Judge's shift"))
    if (effort := decision.given(Effort)) is None:
        return task
    brought = with_effort(fight.judge, effort, task.actor.rank, fighter.sheet, use=task.use, power=task.power)
    fighter.sheet = brought.sheet or fighter.sheet
    return task._replace(actor=brought._replace(sheet=None, shifts=(*task.actor.shifts, *brought.shifts)))


@contextmanager
def blaming_input(**renamed: str) -> Iterator[None]:
    """The rules name the fields of their own operations, and a scene takes those inside `input`."""
    try:
        yield
    except FeatrollError as error:
        if (error.field or "").startswith("character"):
            error.field = None
        error.field = renamed.get(error.field or "", error.field)
        raise error.under("input") from None


def _reckoned(fight: NthFight, task: Task) -> tuple[Attempt, dict[int | None, Feat]]:
    """A FEAT lined up with no notes, and what has come of each roll on it so far."""
    actor = task.actor
    shift = sum([columns for columns, _ in actor.shifts]) if actor.shifts else 0
    key = (actor.rank.index, actor.rank_shift, task.intensity.index, shift, actor.negative_success, task[2:5])
    found: tuple[Attempt, dict[int | None, Feat]] | None = fight.memo.get(key)
    if found is None:
        found = fight.memo[key] = (task.line_up(fight.silent_judge), {})
    return found


def odds_of(fight: NthFight, task: Task) -> Odds:
    return _reckoned(fight, task)[0].odds


def _outcome(fight: NthFight, task: Task, roll: int | None) -> Feat:
    attempt, outcomes = _reckoned(fight, task)
    return outcomes.get(roll) or outcomes.setdefault(roll, attempt.read(fight.silent_judge, roll))


def make_feat(
    fight: NthFight,
    fighter: NthFighter,
    task: Task,
    purpose: str,
    foe: NthFighter | None = None,
    effort: Effort | None = None,
) -> Feat:
    """Roll, and then let the fighter and their `foe` answer the roll. `effort` is what was Invoked beforehand."""
    if fighter.states:
        fighter.lose(NextFeat)
    roll = _roll_for(fight, fighter, task, purpose)
    if not fighter.auto or (foe and not foe.auto):
        named = [*(effort.distinctions or ()), *(effort.invoked_against or ())] if effort else []
        bidding = _Bidding(fight, fighter, task, roll, purpose, {name_key(name) for name in named}, foe)
        bidding.play()
        task, roll = bidding.task, bidding.roll
    feat = task.line_up(fight.judge).read(fight.judge, roll) if fight.narrated else _outcome(fight, task, roll)
    if feat.cost:
        _pay_for_success(fight, fighter, feat, task.track)
    return feat


def _roll_for(fight: NthFight, fighter: NthFighter, task: Task, purpose: str) -> int | None:
    return fight.rolling(fighter).roll(100, purpose) if _reckoned(fight, task)[0].colors else None


def _pay_for_success(fight: NthFight, fighter: NthFighter, feat: Feat, track: Track) -> None:
    slot = SIDES[track].major if feat.cost is Extent.MAJOR else SIDES[track].minor
    old = complication_in(fighter.sheet, slot)
    intensity = worsened(fight.judge, slot, old.intensity if old else None)
    new = Complication(slot=slot, label=old.label if old else None, intensity=intensity)
    fighter.sheet = with_complication(fighter.sheet, slot, new)
    fight.tell(
        "complication",
        fighter,
        "{} pays for a Negative Success: {} {} Complication{}.",
        fighter,
        "a worse" if old else "a",
        slot.label,
        Secret(", at {}", intensity.name),
    )


class _Invoke(NamedTuple):
    id: str
    name: str
    shift: int
    maker: NthFighter | None = None  # whose Advantage it is
    free: FreeInvokes | FoesInvokes | None = None


def _advantages(fight: NthFight, chooser: NthFighter, opponent: NthFighter | None, shift: int) -> Iterator[_Invoke]:
    """Their own side's Advantages, and those of a foe whose Negative Success left them free Invokes."""
    for maker in fight.fighters:
        if maker.states and maker.state(Advantage) and not (opponent and opponent.state(Past, maker)):
            ours = fight.side_of(maker) == chooser.side
            free = maker.state(FreeInvokes) if ours else maker.state(FoesInvokes)
            if ours or free:
                yield _Invoke(f"advantage:{maker.id}", f"{maker}'s Advantage", shift, maker, free)


@dataclass
class _Bidding:
    """The choices after a roll. Each side may Invoke for as long as it could still change the color."""

    fight: NthFight
    fighter: NthFighter
    task: Task
    roll: int | None
    purpose: str
    used: set[str]
    foe: NthFighter | None
    announced: bool = False

    def play(self) -> None:
        foe = self.foe
        while True:
            while self._answer(self.fighter):
                pass
            answered = False
            while foe and not self.task.actor.negative_success and self._answer(foe):
                answered = True
            if not answered:
                return

    def _invokes(self, chooser: NthFighter) -> list[_Invoke]:
        """What the chooser can afford to Invoke, if all of it together changes anything."""
        judge, sheet, own = self.fight.silent_judge, self.fighter.sheet, chooser is self.fighter
        if not own and why_out(chooser.sheet):
            return []
        points, cost, sign = chooser.sheet.drama_points or 0, point_cost(judge), 1 if own else -1
        found = _advantages(self.fight, chooser, self.foe if own else self.fighter, sign * figure_of(judge, "invoke"))
        invokes = [each for each in found if (each.free or points >= cost) and name_key(each.name) not in self.used]
        named = [(f"distinction{n}", name) for n, name in enumerate(sheet.distinctions)]
        named += [] if own else [(each.slot.lower(), each.slot.value) for each in sheet.complications]
        for id, typed in named if points >= cost else ():
            name, figure = (typed, "invoke") if own else invokable(sheet, typed, "option")
            if name_key(name) not in self.used and name_key(typed) not in self.used:
                invokes.append(_Invoke(id, name, sign * figure_of(judge, figure)))
        paid = sorted((each.shift for each in invokes if not each.free), key=abs, reverse=True)
        most = sum(paid[: points // cost if cost else None]) + sum(each.shift for each in invokes if each.free)
        return invokes if most and self._color(self.task.shifted((most, ""))) != self._color(self.task) else []

    def _color(self, task: Task) -> Color | None:
        """None when a die that was not needed before must now be rolled."""
        if self.roll is None and _reckoned(self.fight, task)[0].colors:
            return None
        return _outcome(self.fight, task, self.roll).color

    def _moves(self, chooser: NthFighter) -> Iterator[Move[_Invoke | None]]:
        yield Move("pass", "Let the roll stand", "pass", None)
        for each in self._invokes(chooser):
            color = self._color(self.task.shifted((each.shift, "")))
            label = f"Invoke {quoted(each.name)} for {'a free ' if each.free else ''}{each.shift:+}CS" + (
                f", which makes it {color.label}" if color else ""
            )
            yield Move(f"invoke:{each.id}", label, "invoke", each, spends=not each.free)
        feat = _outcome(self.fight, self.task, self.roll)
        if chooser is self.fighter and not feat.success and not feat.impossible:
            size = "Major" if feat.color is Color.BLUE else "Minor"
            yield Move("negative-success", f"Succeed, at the cost of a {size} Complication", "negativeSuccess", None)

    def _answer(self, chooser: NthFighter) -> bool:
        """Ask for one choice, and say whether it changed the FEAT."""
        fight, feat = self.fight, _outcome(self.fight, self.task, self.roll)
        if chooser.auto or feat.cost or len(list(self._moves(chooser))) == 1:
            return False
        rolled = Words("{}'s {}: {}, {}.", self.fighter, self.purpose, roll_as_seen(feat), cell_in_words(feat))
        if not self.announced:
            fight.tell("roll", self.fighter, "{}", rolled, success=feat.success, color=feat.color)
            self.announced = True
        question = Words("{} What does {} do?", rolled, chooser)
        move = fight.ask(chooser, PromptKind.CHOICE, question, self._moves(chooser)).move
        if move.value:
            self._invoke(chooser, move.value)
        elif move.id == "negative-success":
            self.task = self.task._replace(actor=self.task.actor._replace(negative_success=True))
        return move.id != "pass"

    def _invoke(self, chooser: NthFighter, invoke: _Invoke) -> None:
        fight, roller, cost = self.fight, self.fighter, point_cost(self.fight.judge)
        if invoke.maker and invoke.free:
            invoke.maker.lose(type(invoke.free))
            if invoke.free.count > 1:
                invoke.maker.gain(type(invoke.free)(invoke.free.count - 1))
        else:
            chooser.sheet = with_drama_points(
                fight.judge, chooser.sheet.but(drama_points=chooser.sheet.drama_points or 0), -cost
            )
        if chooser is not roller and not invoke.maker:
            roller.sheet = roller.sheet.but(drama_points=min((roller.sheet.drama_points or 0) + cost, MOST_POINTS))
        self.used.add(name_key(invoke.name))
        self.task = self.task.shifted((invoke.shift, f"Invoking {quoted(invoke.name)}"))
        fight.tell(
            "invoke",
            chooser,
            "{} Invokes {}, for {:+}CS.",
            chooser,
            quoted(invoke.name),
            invoke.shift,
            target=None if chooser is roller else roller,
        )
        self.roll = self.roll or _roll_for(fight, roller, self.task, self.purpose)


def tell_feat(
    fight: NthFight,
    action: str,
    fighter: NthFighter,
    feat: Feat,
    line: Line,
    target: NthFighter | None = None,
    **data: Any,
) -> None:
    fight.tell(action, fighter, "{}", line, target=target, success=feat.success, color=feat.color, **data)
