"""What Aberrant supplies to the turn loop."""

from collections.abc import Iterable, Sequence

from featroll.core.errors import InvalidInput
from featroll.mechanics.aftermath import BaseFollowUp
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, Turn
from featroll.scenes.rules import SceneRules
from featroll.scenes.states import State
from featroll.systems.aberrant.scene.actions import take_action
from featroll.systems.aberrant.scene.ground import Street
from featroll.systems.aberrant.scene.kit import MOST_WEAPONS, every_means, hurt, kit_of, means_of
from featroll.systems.aberrant.scene.order import order_of_play
from featroll.systems.aberrant.scene.states import ENDS_WITH_THE_TURN, STATES, Incapacitated, can_act, fall
from featroll.systems.aberrant.sheet import MOST_DOTS, Sheet


class AberrantScene(SceneRules[Sheet]):
    states = STATES
    round_word = "turn"
    ground = Street

    def admit(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        sheet = fighter.sheet
        kit_of(fight, fighter)  # names any trait that Health, Defense or Initiative lacks
        armed_with = [means.attacker.weapon for means in every_means(fight.silent_judge, sheet)]
        if not armed_with:
            means_of(fight.silent_judge, sheet, "brawl", None)  # names what a brawl lacks
        for position, weapon in enumerate(sheet.weapons):
            if weapon not in armed_with:
                lacks = f"the sheet lacks a trait for a {weapon.usual_kind} attack"
                why = lacks if position < MOST_WEAPONS else f"only the first {MOST_WEAPONS} weapons are"
                fight.judge.note("{}'s {} is not offered: {}.", fighter.name, weapon.name, why)

    def order(self, fight: Fight[Sheet]) -> Sequence[Turn]:
        return order_of_play(fight)

    def begin_turn(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        """Nothing happens to a combatant before they act."""

    def take_turn(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        take_action(fight, fighter)

    def end_round(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
        # One that the Storyteller gave a number of turns is ended by the turn loop.
        fighter.states = tuple([s for s in fighter.states if s.last_round or type(s) not in ENDS_WITH_THE_TURN])

    def is_standing(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
        return not fighter.sheet.incapacitated

    def can_act(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
        return can_act(fighter)

    def is_dead(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
        """The source has no rule for death."""
        return False

    def meters(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterable[tuple[str, int, int | None]]:
        health = kit_of(fight, fighter).health
        yield "Health", health.remaining, health.boxes
        if fighter.sheet.willpower is not None:
            yield "Willpower", fighter.sheet.willpower, None

    def follow_ups(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterable[BaseFollowUp]:
        if damage := fighter.sheet.damage:  # the source has no rate of healing
            yield BaseFollowUp.of("aberrant.heal", "CHARACTER", "LATER", "Heal, given time", amount=damage)

    def set_meter(self, fight: Fight[Sheet], fighter: Fighter[Sheet], name: str, current: int) -> None:
        if current < 0:
            raise InvalidInput(f"{name} stops at 0.")
        if name == "Willpower":
            if current > MOST_DOTS:
                raise InvalidInput(f"A sheet holds at most {MOST_DOTS} Willpower.")
            fighter.sheet = fighter.sheet.but(willpower=current)
            return
        health = kit_of(fight, fighter).health
        if current < health.remaining:
            hurt(fight, fighter, health.remaining - current)
        elif current > health.remaining:  # any healing brings them round
            fighter.sheet = fighter.sheet.but(damage=health.boxes - current, incapacitated=False)

    def lasting_states(self, fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterable[type[State]]:
        return [Incapacitated] if fighter.sheet.incapacitated else []

    def set_lasting(self, fight: Fight[Sheet], fighter: Fighter[Sheet], kind: type[State], on: bool) -> None:
        fighter.sheet = fighter.sheet.but(incapacitated=on)
        if on:
            fall(fighter)
