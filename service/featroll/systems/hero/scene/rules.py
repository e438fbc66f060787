"""HERO's side of the turn loop. A round is a Turn, and each turn in its order is a Phase."""

from collections.abc import Iterable, Sequence

from featroll.core.errors import InvalidInput
from featroll.core.text import listed
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, Footing, Turn
from featroll.scenes.results import Power, PowerUse
from featroll.scenes.rules import SceneRules
from featroll.scenes.states import State
from featroll.systems.hero.combat.order import Entrant, order_of_play, segments_of_turn
from featroll.systems.hero.figures import SECONDS_PER_TURN
from featroll.systems.hero.follow_up import FollowUp
from featroll.systems.hero.hero import Condition
from featroll.systems.hero.scene.adjusting import adjusters
from featroll.systems.hero.scene.arsenal import attacks_of
from featroll.systems.hero.scene.blows import BlowAttack
from featroll.systems.hero.scene.contenders import Contender, contender
from featroll.systems.hero.scene.ground import HeroGround
from featroll.systems.hero.scene.listing import aftercare, listed_power
from featroll.systems.hero.scene.phases import begin_phase, can_act, end_segment, end_turn, pass_time, take_phase
from featroll.systems.hero.scene.states import STATES, Dying, Flashed, Stabilized
from featroll.systems.hero.scene.ties import tidy
from featroll.systems.hero.sheet import Sheet
from featroll.systems.hero.status import meters_of, with_meter


class HeroScene(SceneRules[Sheet]):
    states = STATES
    round_word = "Turn"
    ground = HeroGround

    def admit(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        """Every characteristic has a base, so only a power that cannot be priced or aimed keeps a sheet out."""
        fight.memo.clear()  # the Judge may have given them another sheet
        user = contender(fight, fighter)
        for power in fighter.sheet.powers:
            user.kit.end_for(power)
        _note_gaps(user)

    def order(self, fight: Fight[Sheet]) -> Sequence[Turn]:
        fighters = fight.contenders
        entrants = [Entrant.of(contender(fight, each).hero) for each in fighters]
        segments = segments_of_turn(fight.judge, opening=fight.round == 1)
        phases = order_of_play(
            fight.judge, entrants, segments, lambda n: fight.rolling(fighters[n]).roll(6, "tie in DEX")
        )
        return [Turn(fighters[n].id, segment) for segment, n in phases]

    def turn_label(self, turn: Turn) -> str:
        return f"Segment {turn.number}"

    def begin_turn(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        order, index = fight.position.order, fight.position.index
        if not index:
            _pass_time(fight, order[0].number - segments_of_turn(fight.silent_judge, opening=fight.round == 1).start)
        elif order[index - 1].number != order[index].number:
            _end_segment(fight)
            _pass_time(fight, order[index].number - order[index - 1].number)
        if fighter.states:
            begin_phase(contender(fight, fighter))

    def take_turn(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        take_phase(contender(fight, fighter))
        tidy(fight)
        _end_segment_if_won(fight)

    def end_round(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        user = contender(fight, fighter)
        end_segment(user)
        last = fight.position.order[-1].number if fight.position.order else 1
        pass_time(user, SECONDS_PER_TURN + 1 - last, falls=0)
        end_turn(user)

    def is_standing(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
        return contender(fight, fighter).standing

    def can_act(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
        return can_act(contender(fight, fighter))

    def is_dead(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
        return contender(fight, fighter).condition is Condition.DEAD

    def can_be_helped(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
        return contender(fight, fighter).dying and any(self.is_standing(fight, each) for each in fight.fighters)

    def meters(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterable[tuple[str, int, int | None]]:
        return meters_of(contender(fight, fighter).hero)

    def powers(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterable[Power]:
        return map(listed_power, fighter.sheet.powers)

    def follow_ups(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterable[FollowUp]:
        return aftercare(contender(fight, fighter).hero)

    def set_meter(self, fight: Fight[Sheet], fighter: Fighter[Sheet], name: str, current: int) -> None:
        user = contender(fight, fighter)
        user.become(with_meter(user.hero, name, current))
        user.reel()
        _end_segment_if_won(fight)

    def lasting_states(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterable[type[State]]:
        user = contender(fight, fighter)
        if user.condition and not user.standing:
            yield STATES[user.condition]
        if user.hero.mortally_wounded and user.condition is not Condition.DEAD:
            yield Dying if user.dying else Stabilized

    def set_lasting(self, fight: Fight[Sheet], fighter: Fighter[Sheet], kind: type[State], on: bool) -> None:
        user = contender(fight, fighter)
        if kind in (Dying, Stabilized) and user.hero.mortally_wounded:
            user.become(user.hero.with_points(stabilized=on == (kind is Stabilized)))
        else:
            raise InvalidInput(f"{kind.name} follows from STUN and BODY: set those in `meters`.")


def _end_segment(fight: Fight[Sheet]) -> None:
    for each in fight.fighters:
        end_segment(contender(fight, each))


def _pass_time(fight: Fight[Sheet], segments: int) -> None:
    for each in fight.fighters if segments else ():
        if each.present and (each.footing is Footing.FALLING or each.has(Flashed)):
            pass_time(contender(fight, each), segments, falls=segments)


def _end_segment_if_won(fight: Fight[Sheet]) -> None:
    """The Segment ends with the fight, since no later Phase may come to end it."""
    if len(fight.sides_standing()) < 2:
        _end_segment(fight)


def _note_gaps(user: Contender) -> None:
    """Say what the scene assumes about a sheet, and what on it the scene will not use."""
    judge, hero, attacks = user.fight.judge, user.hero, attacks_of(user.kit)
    for attack in attacks:
        if isinstance(attack, BlowAttack) and attack.strike.assumed:
            judge.note(
                "{}'s {} states no `damageType`: it is {}.", user.name, attack.plan.label, attack.strike.damage_type
            )
    adjusters(user.kit, "Aid", "Absorption")  # which refuses one that cannot fade as it says
    unused = [each.name for each in map(listed_power, hero.sheet.powers) if each.use is PowerUse.UNKNOWN]
    if unused:
        judge.note("The scene does not use {}'s {}.", user.name, listed(unused, "or"))
