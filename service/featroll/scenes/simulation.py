"""Playing the same fight many times, to see who would win."""

import secrets
from collections import Counter
from collections.abc import Hashable
from math import sqrt
from typing import Annotated, Any

from pydantic import Field

from featroll.core.dice import seeded
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result, mutation
from featroll.core.text import counted, listed
from featroll.scenes.examples import COMBATANTS
from featroll.scenes.inputs import LineUp, line_up
from featroll.scenes.loop import play
from featroll.scenes.rules import RuledFight
from featroll.scenes.script import Script

_Z_95 = 1.959963984540054


class SimulateInput(LineUp):
    """A fight to play many times. Everyone plays on `auto`, whatever their own `auto` says."""

    fights: Annotated[int, Field(ge=1, le=1_000_000)] = 1000
    """How many times to play it."""
    seed: Annotated[str, Field(max_length=190)] | None = None
    """Text that fixes the dice. Without it one is made up, and returned."""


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


@mutation(example={"combatants": COMBATANTS, "fights": 20, "seed": "rooftop"}, always_long=True)
def simulate(given: SimulateInput, judge: Judge) -> SimulateResult:
    """Play a fight many times with everyone on `auto`, and give each side's chance of winning.

    Its work is counted in steps, so a seed gives the same answer on any machine. When the limit on those comes first,
    it answers with the fights that it finished.
    """
    first = line_up(given, judge)
    for fighter in first.fighters:
        fighter.auto = True
    seed = secrets.token_hex(8) if given.seed is None else given.seed
    memo: dict[Hashable, Any] = {}
    wins, standing, died = Counter[str | None](), Counter[str](), Counter[str]()
    fights = rounds = 0
    has_steps_left = True
    while fights < given.fights and has_steps_left:
        script = _SeededScript(judge, f"{seed}/{fights}")
        fight = RuledFight(first.rules, first.position.copy(), script, judge, narrated=False, memo=memo)
        play(fight)
        judge.check_time()
        has_steps_left = judge.count_simulated(script.steps)
        fights, rounds = fights + 1, rounds + fight.round
        wins[fight.position.winner] += 1
        for fighter in fight.fighters:
            standing[fighter.id] += fight.is_standing(fighter)
            died[fighter.id] += fight.rules.is_dead(fight, fighter)
        judge.progress(fights, given.fights)
    sides = [_side_odds(side, wins[side], fights) for side in dict.fromkeys(each.side for each in first.fighters)]
    judge.note("Everyone played on auto, always taking the suggested option.")
    played = counted(fights, "fight")
    if fights < given.fights:
        judge.note(
            "The work limit came after {:,} of the {:,} fights (FEATROLL_MAX_SIMULATION_STEPS).", fights, given.fights
        )
        played = f"{fights:,} of {given.fights:,} fights, all that the work limit allowed"
    return SimulateResult(
        fights=fights,
        complete=fights == given.fights,
        seed=seed,
        draws=wins[None],
        mean_rounds=rounds / fights,
        round_word=first.rules.round_word,
        sides=sides,
        combatants=[CombatantOdds(id=id, standing=standing[id] / fights, died=died[id] / fights) for id in standing],
        **judge.report(f"In {played}: {listed((f'{each.side} won {each.chance:.0%}' for each in sides), 'and')}."),
    )


def _side_odds(side: str, wins: int, fights: int) -> SideOdds:
    low, high = wilson_interval(wins, fights)
    return SideOdds(side=side, wins=wins, chance=wins / fights, low=low, high=high)
