"""A Page from start to end, and how a sheet shows in a scene."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from featroll.core.errors import InvalidInput
from featroll.core.text import listed
from featroll.scenes.fighters import Turn
from featroll.scenes.ground.moves import Moves
from featroll.scenes.prompts import Decision
from featroll.scenes.results import Power, PowerUse
from featroll.scenes.rules import SceneRules
from featroll.scenes.states import State
from featroll.scenes.words import Secret, Words
from featroll.systems.nth.combat.initiative import initiative_of, order_of_play
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.feats.talents import training_in_words
from featroll.systems.nth.follow_up import FollowUp
from featroll.systems.nth.injury.checks import woken
from featroll.systems.nth.injury.tracks import SIDES, Side
from featroll.systems.nth.ranks import number_of
from featroll.systems.nth.scene.actions import take_panel
from featroll.systems.nth.scene.afflicting import burn, regenerate, shake_off
from featroll.systems.nth.scene.afterward import after_the_fight
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, can_act, ground_of, hold_of, is_out, let_go
from featroll.systems.nth.scene.ground import Areas
from featroll.systems.nth.scene.kit import kit_of
from featroll.systems.nth.scene.meters import meters_of, with_meter
from featroll.systems.nth.scene.notes import powers_in_words
from featroll.systems.nth.scene.scores import with_scores
from featroll.systems.nth.scene.states import (
    KNOCKED_OUT,
    LOSES_PANELS,
    STATES,
    UNTIL_THEIR_PANEL,
    ActedEarly,
    Afraid,
    Blocking,
    Calmed,
    Dodging,
    PanelSpent,
    TakenOut,
)
from featroll.systems.nth.scene.suffering import fall, resist_kill, try_to_wake
from featroll.systems.nth.sheet import Condition, Sheet
from featroll.systems.nth.status import why_out


class NthScenes(SceneRules[Sheet]):
    states = STATES
    round_word = "Page"
    ground = Areas

    def admit(self, fight: NthFight, fighter: NthFighter) -> None:
        judge = fight.judge
        sheet = with_scores(judge, fighter.sheet)
        number_of(sheet.score("health"), "character.sheet.health")
        sheet.score("endurance")
        if Condition.BREAKING in sheet.conditions:
            sheet.score("will")
        passing = tuple(each for each in sheet.conditions if not STATES[each].lasting)
        for condition in passing:
            if not fighter.has(STATES[condition]):
                # A sheet does not say how long a stun has left to run, so it costs one Panel.
                fighter.gain(STATES[condition].given(1, None, None))
        fighter.sheet = sheet.with_conditions(lost=passing)
        fight.memo.clear()  # the Judge may have given them another sheet
        kit = kit_of(fight, fighter)
        if not (kit.attacks or fighter.bystander):
            name = "might" if sheet.attributes.fighting else "fighting"
            detail = (
                "The sheet has no way to attack. It needs Fighting and a Might with a rank number, "
                "or an attack power and the attribute that aims it."
            )
            raise InvalidInput(detail, f"character.sheet.attributes.{name}")
        initiative_of(judge, sheet, kit.powers)
        for step in training_in_words(sheet, kit.training):
            judge.note(step)
        if idle := [each.name for each in powers_in_words(fight, fighter) if each.use is PowerUse.UNKNOWN]:
            judge.note("{} has no use in a scene for {}. Give a power its `actsAs`.", sheet.name, listed(idle))
        armed = {each.id for each in kit.attacks}
        if idle := [each.name for n, each in enumerate(sheet.weapons) if f"weapon{n}" not in armed]:
            judge.note(
                "{} cannot attack with {}. A weapon needs `damage`, and Shoot to fire it.", sheet.name, listed(idle)
            )

    def order(self, fight: NthFight) -> Sequence[Turn]:
        standing = [each for each in fight.contenders if not is_out(each)]
        if fight.over:
            return [Turn(each.id) for each in standing]

        def roll(who: Sequence[int], sides: int, purpose: str) -> list[int]:
            return [fight.rolling(standing[n]).roll(sides, purpose) for n in who]

        ranks = [kit_of(fight, each).initiative for each in standing]
        places = order_of_play(fight.judge, ranks, roll, [0] * len(ranks))
        order = [Turn(standing[place.who].id, place.total) for place in places]
        if fight.narrated:
            seen = [(fight.fighter(turn.combatant), turn.number) for turn in order]
            each = [Words("{}{}", name_of(who.sheet), Secret(" ({})", total)) for who, total in seen if not who.hidden]
            names = Words(", ".join(["{}"] * len(each)), *each)
            fight.tell("initiative", None, "Page {}. The order is {}.", fight.round, names)
        return order

    def begin_turn(self, fight: NthFight, fighter: NthFighter) -> None:
        if fighter.states and not fighter.state(ActedEarly):
            fighter.lose(*UNTIL_THEIR_PANEL)
            if not fighter.state(PanelSpent):
                fighter.lose(Dodging, Blocking)
            holder = hold_of(fight, fighter)[1]
            if holder and why_out(holder.sheet):
                let_go(fight, holder)

    def take_turn(self, fight: NthFight, fighter: NthFighter) -> None:
        if not is_out(fighter) and not (fighter.states and _loses_panel(fight, fighter)):
            take_panel(fight, fighter)

    def end_round(self, fight: NthFight, fighter: NthFighter) -> None:
        if fighter.states and not fight.over and not why_out(fighter.sheet):
            burn(fight, fighter)
            shake_off(fight, fighter)
        if fighter.sheet.powers and not fight.over:
            regenerate(fight, fighter)
        if not fighter.sheet.conditions:
            return
        for track, side in SIDES.items():
            if _is_failing(fighter.sheet, side):
                resist_kill(fight, fighter, track)
        # Waking is no use to someone who would still be out of the fight.
        if not fight.over and Condition.UNCONSCIOUS in fighter.sheet.conditions and not why_out(woken(fighter.sheet)):
            try_to_wake(fight, fighter)

    def is_standing(self, fight: NthFight, fighter: NthFighter) -> bool:
        return not is_out(fighter)

    def can_act(self, fight: NthFight, fighter: NthFighter) -> bool:
        return can_act(fighter)

    def is_dead(self, fight: NthFight, fighter: NthFighter) -> bool:
        return Condition.DEAD in fighter.sheet.conditions

    def can_be_helped(self, fight: NthFight, fighter: NthFighter) -> bool:
        """Even with nobody to give First Aid, their own Kill FEATs may save them."""
        return bool(fighter.sheet.conditions) and any(_is_failing(fighter.sheet, side) for side in SIDES.values())

    def meters(self, fight: NthFight, fighter: NthFighter) -> list[tuple[str, int, int | None]]:
        return meters_of(fighter.sheet)

    def set_meter(self, fight: NthFight, fighter: NthFighter, name: str, current: int) -> None:
        fighter.sheet = with_meter(fighter.sheet, name, current)
        if why_out(fighter.sheet):
            fall(fight, fighter)

    def powers(self, fight: NthFight, fighter: NthFighter) -> Iterator[Power]:
        return powers_in_words(fight, fighter)

    def follow_ups(self, fight: NthFight, fighter: NthFighter) -> Iterator[FollowUp]:
        return after_the_fight(fight, fighter)

    def lasting_states(self, fight: NthFight, fighter: NthFighter) -> list[type[State]]:
        sheet = fighter.sheet
        kinds = [STATES[each] for each in sheet.conditions if STATES[each].lasting]
        return [*kinds, TakenOut] if _is_worn_out(sheet) and TakenOut not in kinds else kinds

    def set_lasting(self, fight: NthFight, fighter: NthFighter, kind: type[State], on: bool) -> None:
        sheet, condition = fighter.sheet, Condition(kind.name)
        if condition is Condition.TAKEN_OUT and not on and _is_worn_out(sheet):
            raise InvalidInput(f"{sheet.name} is Taken Out by their wounds. Heal the character, and replace it.")
        if condition is Condition.BREAKING and on and sheet.attributes.will is None:
            raise InvalidInput(f"{sheet.name} has no Will to resist with.")
        if condition is Condition.UNCONSCIOUS:
            fighter.lose(*KNOCKED_OUT.values())
        fighter.sheet = sheet.with_conditions(condition) if on else sheet.with_conditions(lost=(condition,))
        if why_out(fighter.sheet):
            fall(fight, fighter)


def _is_worn_out(sheet: Sheet) -> bool:
    """Whether lost points or a Complication have Taken them Out, whatever their conditions say."""
    return why_out(sheet.but(conditions=[]) if sheet.conditions else sheet) is not None


def _is_failing(sheet: Sheet, side: Side) -> bool:
    conditions = sheet.conditions
    return side.failing in conditions and side.finished not in conditions and Condition.DEAD not in conditions


def _loses_panel(fight: NthFight, fighter: NthFighter) -> bool:
    """Count off one Panel of a stun, or the one that was spent on a defense."""
    if fighter.state(ActedEarly) and fight.turn.combatant == fighter.id:
        return True
    why = "was spent on defense" if fighter.state(PanelSpent) else None
    fighter.lose(PanelSpent)
    for state in fighter.states:
        if isinstance(state, LOSES_PANELS):
            why = f"is lost, since they are {state.name.title()}"
            fighter.lose(type(state), Dodging, Blocking)
            if state.panels > 1:
                fighter.gain(replace(state, panels=state.panels - 1))
    if why is None and fighter.has(Afraid, Calmed):
        why = "is lost, since they will not fight" if fighter.state(Calmed) else "is lost to fear"
        _run_from(fight, fighter, fighter.get(Afraid).by)
    if why and fight.narrated and not fight.over:
        fight.tell("skip", fighter, "{}'s Panel {}.", fighter, why)
    return why is not None


def _run_from(fight: NthFight, fighter: NthFighter, foe: str | None) -> None:
    if foe and fight.position.mapped and (move := Moves(ground_of(fight), fighter).away_from(fight.fighter(foe))):
        move.value.play(Decision(move))


RULES = NthScenes()
