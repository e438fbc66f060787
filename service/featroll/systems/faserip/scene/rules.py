"""What the turn loop asks of the Advanced Set."""

from collections.abc import Iterable, Iterator, Sequence

from featroll.core.errors import InvalidInput
from featroll.core.text import listed
from featroll.scenes.fighters import Turn
from featroll.scenes.results import Power, PowerUse
from featroll.scenes.rules import SceneRules
from featroll.scenes.states import State
from featroll.systems.faserip.feats.talents import training_in_words
from featroll.systems.faserip.follow_up import FollowUp
from featroll.systems.faserip.injury.body import body_of, with_body
from featroll.systems.faserip.ranks import number_of
from featroll.systems.faserip.scene import afterward, injuries, recovering, turns
from featroll.systems.faserip.scene.battlefield import Battlefield
from featroll.systems.faserip.scene.combatants import (
    Battle,
    Combatant,
    can_move,
    is_awake,
    is_dying,
    is_standing,
    let_go,
)
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.order import order_of_play
from featroll.systems.faserip.scene.powers import resist_control
from featroll.systems.faserip.scene.states import (
    DEFENSES,
    HOLDS,
    STATES,
    Afraid,
    Blind,
    Calmed,
    Charged,
    Controlled,
    Corroding,
    Dead,
    HoldingOn,
    OutCold,
    Overflowing,
    Phased,
    Powerless,
    Recovering,
    Regenerating,
    Reloading,
    Sapped,
    Senseless,
    Strained,
    Transformed,
)
from featroll.systems.faserip.scene.uses import use_of
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import meters_of
from featroll.systems.faserip.weapons import figures_of

_END_WITH_THE_ROUND = (
    *DEFENSES,
    OutCold,
    HoldingOn,
    Recovering,
    Regenerating,
    Reloading,
    Senseless,
    Strained,
    Charged,
    Overflowing,
    Corroding,
)
_NOTICED = (Blind, Powerless, Sapped, Controlled, Transformed, Afraid, Calmed, Phased)


class AdvancedSet(SceneRules[Sheet]):
    states = STATES
    ground = Battlefield

    def admit(self, fight: Battle, fighter: Combatant) -> None:
        sheet = fighter.sheet
        sheet.score("endurance")
        sheet.points("health")
        if passing := [each for each in sheet.conditions if not STATES[each].lasting]:
            fighter.sheet = sheet.but(conditions=[each for each in sheet.conditions if STATES[each].lasting])
            for condition in passing:
                fighter.gain(STATES[condition]())
        kit = kit_of(fight, fighter)
        if not fighter.bystander and not any(map(kit.can_use, kit.weapons)):
            sheet.score("fighting")
            number_of(sheet.score("strength"), "character.sheet.abilities.strength")
        for step in _assumptions(fight, fighter):
            fight.judge.note(step)

    def order(self, fight: Battle) -> Sequence[Turn]:
        return order_of_play(fight)

    def turn_label(self, turn: Turn) -> str:
        return f"Initiative {turn.number}" if turn.number else "After the fight"

    def begin_turn(self, fight: Battle, fighter: Combatant) -> None:
        for state in fighter.states:
            # The Judge may have put their holder out of action.
            if isinstance(state, HOLDS) and state.other and not can_move(holder := fight.fighter(state.other)):
                let_go(fight, holder)
        if fighter.states:
            resist_control(fight, fighter)

    def take_turn(self, fight: Battle, fighter: Combatant) -> None:
        turns.take_turn(Battlefield(fight), fighter)

    def end_round(self, fight: Battle, fighter: Combatant) -> None:
        # Acid that has only just hit has done this round's damage.
        acid = fighter.state(Corroding)
        if acid and (acid.last_round or 0) <= fight.round + 1 and not fight.is_dead(fighter):
            injuries.burn_on(fight, fighter, acid)
        ending = [
            state
            for state in fighter.states
            if state.last_round == fight.round or (state.last_round is None and type(state) in _END_WITH_THE_ROUND)
        ]
        dying = is_dying(fighter)
        if dying and not fighter.state(HoldingOn):
            recovering.go_on_dying(fight, fighter)
        for state in ending:
            if state not in fighter.states:  # the Judge has ended it at a prompt
                continue
            fighter.states = tuple(each for each in fighter.states if each != state)
            if isinstance(state, OutCold) and not dying and not fight.over:
                recovering.try_to_wake(fight, fighter)
            elif isinstance(state, Recovering):
                recovering.recover(fight, fighter)
            elif isinstance(state, Senseless) and not fight.over:
                recovering.come_round(fight, fighter)
            elif isinstance(state, Regenerating):
                recovering.regenerate(fight, fighter)
            elif isinstance(state, Overflowing):
                fighter.sheet = with_body(fighter.sheet, body_of(fighter.sheet).faded())
            elif isinstance(state, _NOTICED) and not fight.over and is_standing(fighter):
                fight.tell("recover", fighter, "{} is no longer {}.", fighter, state.name.lower())

    def is_standing(self, fight: Battle, fighter: Combatant) -> bool:
        return is_standing(fighter)

    def can_act(self, fight: Battle, fighter: Combatant) -> bool:
        return can_move(fighter)

    def is_dead(self, fight: Battle, fighter: Combatant) -> bool:
        return Condition.DEAD in fighter.sheet.conditions

    def can_be_helped(self, fight: Battle, fighter: Combatant) -> bool:
        return is_dying(fighter) and any(map(is_standing, fight.contenders))

    def meters(self, fight: Battle, fighter: Combatant) -> Iterator[tuple[str, int, int | None]]:
        return meters_of(fighter.sheet)

    def powers(self, fight: Battle, fighter: Combatant) -> list[Power]:
        return [use_of(fight.judge.house, power) for power in fighter.sheet.powers]

    def follow_ups(self, fight: Battle, fighter: Combatant) -> Iterator[FollowUp]:
        return afterward.follow_ups(fight, fighter)

    def set_meter(self, fight: Battle, fighter: Combatant, name: str, current: int) -> None:
        if current < 0:
            raise InvalidInput(f"{name} stops at 0.")
        if name == "Karma":
            fighter.sheet = fighter.sheet.but(karma=current)
        elif self.is_dead(fight, fighter):
            raise InvalidInput("The dead have no Health to set. Clear the state Dead first.")
        else:
            injuries.set_health(fight, fighter, current)

    def lasting_states(self, fight: Battle, fighter: Combatant) -> Iterable[type[State]]:
        sheet = fighter.sheet
        if Condition.DEAD in sheet.conditions:
            return [Dead]
        at_zero = [Condition.UNCONSCIOUS] if sheet.health == 0 else []
        return [STATES[each] for each in dict.fromkeys([*at_zero, *sheet.conditions])]

    def set_lasting(self, fight: Battle, fighter: Combatant, kind: type[State], on: bool) -> None:
        condition, sheet = Condition(kind.name), fighter.sheet
        if condition is Condition.UNCONSCIOUS and not on and sheet.health == 0:
            raise InvalidInput("Anyone at 0 Health is unconscious. Set their Health in `meters`.")
        others = [each for each in sheet.conditions if each is not condition]
        fighter.sheet = sheet.but(conditions=[*others, condition] if on else others)
        if on:
            injuries.fall(fight, fighter)
        elif is_awake(fighter):
            injuries.get_up(fighter)


def _assumptions(fight: Battle, fighter: Combatant) -> Iterator[str]:
    sheet, judge = fighter.sheet, fight.silent_judge
    idle = [power.name for power in sheet.powers if use_of(judge.house, power).use is PowerUse.UNKNOWN]
    if idle:
        yield f"No rule here plays {fighter}'s {listed(idle, 'and')}. Their `powers` say why."
    if unknown := [weapon.name for weapon in sheet.weapons if figures_of(judge, weapon) is None]:
        yield f"The scene ignores {fighter}'s {listed(unknown, 'and')}, for want of a `damage`."
    yield from training_in_words(judge, sheet)
    if sheet.abilities.intuition is None and not fighter.bystander:
        yield f"{fighter} has no Intuition, and adds nothing to initiative."
