"""Playing the same fight many times, to see who would win."""

import secrets
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import combinations
from math import dist, inf, sqrt
from typing import Annotated, Any

from pydantic import Field

from featroll.core.dice import seeded
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result, mutation
from featroll.core.text import counted, listed, one_line
from featroll.scenes.examples import COMBATANTS
from featroll.scenes.line_up import LineUp, line_up
from featroll.scenes.loop import play
from featroll.scenes.results import PowerUse
from featroll.scenes.rules import RuledFight
from featroll.scenes.script import Script

_Z_95 = 1.959963984540054


class SimulateInput(LineUp):
    """A fight to play many times. Everyone plays on `auto`, whatever their own `auto` says."""

    fights: Annotated[int, Field(ge=1, le=1_000_000)] = 1000
    """How many times to play it."""
    seed: Annotated[str, Field(max_length=190)] | None = None
    """Text that fixes the dice. Without it one is made up, and returned."""

    def seed_to_use(self) -> str:
        return secrets.token_hex(8) if self.seed is None else self.seed


class SideOdds(Model):
    """How one side fared."""

    side: str
    """The side."""
    wins: int
    """How many of the fights it won."""
    chance: float
    """Its share of the fights, from 0 to 1."""
    low: float
    """The lower end of the 95% Wilson interval around `chance`."""
    high: float
    """The upper end of that interval."""


class CombatantOdds(Model):
    """How one combatant fared."""

    id_in_graphql = "combatantId"

    id: str
    """The id that they were given."""
    standing: float
    """The share of the fights that they ended standing."""
    died: float
    """The share of the fights that they died in."""


class SimulateResult(Result):
    """Who won, and how often."""

    fights: int
    """How many fights were finished. It is fewer than were asked for when the limit on steps came first."""
    complete: bool
    """Whether all the fights that were asked for were finished."""
    seed: str
    """Fight number n, from 0, is the one that `scene.start` plays with the seed `<seed>/<n>` and everyone on `auto`."""
    draws: int
    """How many of the fights had no winner."""
    mean_rounds: float
    """The average of their last rounds."""
    round_word: str
    """What the game calls a round."""
    sides: list[SideOdds]
    """Each side, in the order in which they were first given."""
    combatants: list[CombatantOdds]
    """Each combatant, in the order in which they were given."""
    assumptions: list[str]
    """What the estimate rests on, a sentence each: the opening distance, and each power that it could not use."""


class _SeededScript(Script):
    """Deals the dice that a seed would, and keeps no record of them."""

    def __init__(self, judge: Judge, seed: str) -> None:
        super().__init__(judge)
        self.live = True
        self._seed = seed
        self._rolled = self.steps = 0

    def roll(self, sides: int, purpose: str, still_wanted: int = 1) -> int:
        self._rolled += 1
        return seeded(self._seed, self._rolled - 1, sides)

    def has_played_enough(self) -> bool:
        self.steps += 1
        if not self.steps % 64:
            self._judge.check_time()
        return False


def wilson_interval(wins: int, fights: int) -> tuple[float, float]:
    middle = wins + _Z_95**2 / 2
    margin = _Z_95 * sqrt(wins * (fights - wins) / fights + _Z_95**2 / 4)
    low, high = ((middle + sign * margin) / (fights + _Z_95**2) for sign in (-1, 1))
    # Rounding could otherwise leave a certainty just outside its own interval.
    return low if wins else 0.0, high if wins < fights else 1.0


@dataclass
class Tally:
    """How the fights that were played came out."""

    fights: int = 0
    rounds: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    standing: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)

    def odds(self, side: str) -> SideOdds:
        low, high = wilson_interval(self.wins[side], self.fights)
        return SideOdds(side=side, wins=self.wins[side], chance=self.wins[side] / self.fights, low=low, high=high)


def play_many(first: RuledFight[Any], judge: Judge, fights: int, seed: str, most_steps: float = inf) -> Tally:
    """Play copies of a new fight, until there are enough or the steps run out. One is always played."""
    for fighter in first.fighters:
        fighter.auto = True
    memo: dict[Hashable, Any] = {}
    tally, has_steps_left = Tally(), True
    while tally.fights < fights and has_steps_left:
        script = _SeededScript(judge, f"{seed}/{tally.fights}")
        fight = RuledFight(first.rules, first.position.copy(), script, judge, narrated=False, memo=memo)
        play(fight)
        judge.check_time()
        most_steps -= script.steps
        has_steps_left = judge.count_simulated(script.steps) and most_steps > 0
        tally.fights += 1
        tally.rounds += fight.round
        tally.wins[fight.position.winner] += 1
        for fighter in fight.fighters:
            tally.standing[fighter.id] += fight.is_standing(fighter)
            tally.died[fighter.id] += fight.is_dead(fighter)
        judge.progress(tally.fights, fights)
    return tally


@mutation(example={"combatants": COMBATANTS, "fights": 20, "seed": "rooftop"}, always_long=True)
def simulate(given: SimulateInput, judge: Judge) -> SimulateResult:
    """Play a fight many times with everyone on `auto`, and give each side's chance of winning.

    Its work is counted in steps, so a seed gives the same answer on any machine. When the limit on those comes first,
    it answers with the fights that it finished.
    """
    first, seed = line_up(given, judge), given.seed_to_use()
    tally = play_many(first, judge, given.fights, seed)
    fights, unused = tally.fights, unused_powers(first)
    sides = [tally.odds(side) for side in dict.fromkeys(each.side for each in first.contenders)]
    judge.note("Everyone played on auto, always taking the suggested option.")
    played = counted(fights, "fight")
    if fights < given.fights:
        judge.note(
            "The work limit came after {:,} of the {:,} fights (FEATROLL_MAX_SIMULATION_STEPS).", fights, given.fights
        )
        played = f"{fights:,} of {given.fights:,} fights, all that the work limit allowed"
    *shares, drawn = _percentages([*(each.wins for each in sides), tally.wins[None]])
    outcomes = [f"{one_line(each.side, 40)} won {share}%" for each, share in zip(sides, shares, strict=True)]
    outcomes += [f"{drawn}% had no winner"] if drawn else []
    caution = f"{counted(len(unused), 'power')} could not be used. " if unused else ""
    return SimulateResult(
        fights=fights,
        complete=fights == given.fights,
        seed=seed,
        draws=tally.wins[None],
        mean_rounds=tally.rounds / fights,
        round_word=first.rules.round_word,
        sides=sides,
        combatants=[
            CombatantOdds(id=id, standing=count / fights, died=tally.died[id] / fights)
            for id, count in tally.standing.items()
        ],
        assumptions=[opening_distance(first), *unused],
        **judge.report(f"{caution}In {played}: {listed(outcomes, 'and')}."),
    )


def _percentages(counts: list[int]) -> list[int]:
    """Whole shares that add up to 100. What rounding down leaves over goes to those that it cost most."""
    total = sum(counts)
    shares = [100 * count // total for count in counts]
    for n in sorted(range(len(counts)), key=lambda n: -(100 * counts[n] % total))[: 100 - sum(shares)]:
        shares[n] += 1
    return shares


def opening_distance(first: RuledFight[Any]) -> str:
    if not (first.position.mapped and first.ground):
        return "There is no map, so everyone begins within reach of everyone else."
    gap = min(dist(one.at, other.at) for one, other in combinations(first.contenders, 2) if one.side != other.side)
    return f"The nearest foes begin {first.ground.unit.words(gap)} apart, on open ground."


def unused_powers(first: RuledFight[Any]) -> list[str]:
    """A sentence for each, which a gang shares."""
    sentences = (
        f"{one_line(each.own_sheet.name, 60)}'s {one_line(power.name, 60)} was left out, since no rule here knows it."
        for each in first.contenders
        for power in first.rules.powers(first, each)
        if power.use is PowerUse.UNKNOWN
    )
    return list(dict.fromkeys(sentences))
