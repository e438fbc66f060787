"""The powers that are used on oneself or a friend, and power stunts: their options, and playing them."""

from collections.abc import Iterator

from featroll.mechanics.powers.effects import Stunt
from featroll.mechanics.powers.model import Mode, PowerKind
from featroll.scenes.ground.moving import spot_for
from featroll.scenes.prompts import Decision, Move, PromptKind
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.drama.points import point_cost
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.powers.healing import healed_by, healing_in_words
from featroll.systems.nth.powers.known import is_mastered, stunts_of
from featroll.systems.nth.powers.stunts import after_trying, colors_needed, comes_off, stunt_in_words
from featroll.systems.nth.powers.table import POWERS
from featroll.systems.nth.powers.wording import row_in_words
from featroll.systems.nth.ranks import TYPICAL
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, ground_of, put_in_hold
from featroll.systems.nth.scene.guarding import can_shield, has_field
from featroll.systems.nth.scene.kit import kit_of
from featroll.systems.nth.scene.plans import Plan, task_for
from featroll.systems.nth.scene.rolling import make_feat, odds_of, task_of, tell_feat, with_decision
from featroll.systems.nth.scene.states import FieldDown, Healed, Phased, Powerless, Shielded, Snared, Stunting
from featroll.systems.nth.sheet import Condition

_FRIENDS_OFFERED = 2


def restoring(fight: NthFight, fighter: NthFighter) -> Move[Plan] | None:
    if not (fighter.state(FieldDown) and has_field(fight, fighter)):
        return None
    return Move("field", "Restore their force field", "field", Plan("field"), power=_field_name(fight, fighter))


def _field_name(fight: NthFight, fighter: NthFighter) -> str | None:
    return next((each.power.name for each in kit_of(fight, fighter).powers.of_kind(PowerKind.FIELD)), None)


def phasing(fight: NthFight, fighter: NthFighter) -> Move[Plan] | None:
    power = kit_of(fight, fighter).powers.modes.get(Mode.PHASED)
    if power is None or fighter.state(Phased):
        return None
    return Move("phase", "Phase, so that blows pass through them", "phase", Plan("phase"), power=power.power.name)


def shielding(fight: NthFight, fighter: NthFighter) -> Iterator[Move[Plan]]:
    if can_shield(fight, fighter):
        friends = [each for each in _friends(fight, fighter) if not each.state(Shielded, fighter)]
        for friend in sorted(friends, key=lambda each: not each.bystander)[:_FRIENDS_OFFERED]:
            label, power = f"Cover {friend} with their force field", _field_name(fight, fighter)
            yield Move(f"shield:{friend.id}", label, "shield", Plan("shield", friend), friend, power=power)


def healing(fight: NthFight, fighter: NthFighter) -> Iterator[Move[Plan]]:
    """A healer helps each patient once in a fight."""
    power = kit_of(fight, fighter).powers.modes.get(Mode.OTHERS)
    for patient in _friends(fight, fighter) if power else ():
        is_hurt = patient.sheet.base.health or Condition.DYING in patient.sheet.conditions
        if (
            power
            and is_hurt
            and not patient.state(Healed, fighter)
            and (spot := spot_for(ground_of(fight), fighter, patient))
        ):
            plan = Plan("heal", patient, None, TYPICAL, to=None if spot == fighter.at else spot)
            chance = odds_of(fight, task_for(fight, fighter, plan, power.rank)).success
            name = power.power.name
            yield Move(
                f"heal:{patient.id}",
                f"Use {name} on {patient}",
                "heal",
                plan,
                patient,
                chance,
                True,
                Effort,
                name,
                to=plan.to,
            )


def _friends(fight: NthFight, fighter: NthFighter) -> list[NthFighter]:
    side = fight.side_of(fighter)
    others = (each for each in fight.fighters if each is not fighter and each.present and not fight.is_dead(each))
    return [each for each in others if each.bystander or fight.side_of(each) == side]


def restore_field(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    fighter.lose(FieldDown)
    fight.tell("field", fighter, "{} restores their force field.", fighter, power=decision.move.power)


def phase(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    """It slips any hold, and lasts as long as a held breath: a Page for each rank of Endurance."""
    put_in_hold(fighter, Hold.NONE, None)
    fighter.lose(Snared)
    fighter.gain(Phased(last_round=fight.round + fighter.sheet.score("endurance").index))
    fight.tell(
        "phase", fighter, "{} phases, and blows pass through them.", fighter, power=decision.move.power, states=[Phased]
    )


def shield(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], friend: NthFighter) -> None:
    for each in fight.fighters:
        each.lose(Shielded, other=fighter)
    friend.gain(Shielded(fighter.id))
    fight.tell(
        "shield",
        fighter,
        "{} covers {} with their force field.",
        fighter,
        friend,
        target=friend,
        power=decision.move.power,
        states=[Shielded],
    )


def heal(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], patient: NthFighter) -> None:
    power = kit_of(fight, fighter).powers.modes[Mode.OTHERS]
    task = with_decision(
        fight, fighter, task_for(fight, fighter, decision.move.value._replace(to=None), power.rank), decision
    )
    feat = make_feat(fight, fighter, task, "healing FEAT", None, decision.given(Effort))
    patient.sheet, points = healed_by(power, patient.sheet, feat)
    if feat.success:
        patient.gain(Healed(fighter.id))
    line = healing_in_words(fighter.sheet, power, patient.sheet, feat, points)
    tell_feat(fight, "heal", fighter, feat, line, patient, power=power.power.name)


def stunting(fight: NthFight, fighter: NthFighter) -> Move[Plan] | None:
    """One option stands for them all, to keep the prompt short."""
    if next(_stunts(fight, fighter), None) is None:
        return None
    return Move("stunt", "Spend a Drama Point to try a power stunt, and then act", "stunt", Plan("stunt"), spends=True)


def _stunts(fight: NthFight, fighter: NthFighter) -> Iterator[tuple[int, int, Stunt]]:
    judge, points, now = fight.silent_judge, fighter.sheet.drama_points, fighter.state(Stunting)
    if points is None or points < point_cost(judge) or fighter.state(Powerless):
        return
    for n, power in enumerate(fighter.sheet.powers):
        for number, stunt in enumerate(stunts_of(judge, power)):
            if not is_mastered(judge, stunt) and not (now and (now.power, now.stunt) == (n, number)):
                yield n, number, stunt


def try_stunt(fight: NthFight, fighter: NthFighter) -> bool:
    """Ask which stunt, and roll it. A failure costs the Panel, so this says whether they may still act."""

    def moves() -> Iterator[Move[tuple[int, int, Stunt] | None]]:
        for n, number, stunt in _stunts(fight, fighter):
            power = fighter.sheet.powers[n]
            odds = odds_of(fight, task_of(fight, fighter, power.rank, TYPICAL, Action.GENERAL))
            chance = round(float(sum(getattr(odds, color.lower()) for color in colors_needed(fight.judge, stunt))), 2)
            label = f"{stunt.name}, with {power.name}. {row_in_words(stunt.effect)}"
            yield Move(
                f"stunt:power{n}.{number}",
                label,
                "stunt",
                (n, number, stunt),
                None,
                chance,
                True,
                power=power.name,
                open_odds=True,
            )
        yield Move("pass", "Try none after all", "pass", None)

    decision = fight.ask(fighter, PromptKind.CHOICE, f"Which stunt does {fighter} try?", moves())
    if decision.move.value is None:
        return True
    n, number, stunt = decision.move.value
    power = fighter.sheet.powers[n]
    fight.judge.cite(POWERS, stunt.effect)
    fighter.sheet = after_trying(fight.judge, fighter.sheet, n, stunt)
    fight.memo.clear()  # that try may have mastered it
    task = with_decision(fight, fighter, task_of(fight, fighter, power.rank, TYPICAL, Action.GENERAL), decision)
    feat = make_feat(fight, fighter, task, "stunt FEAT")
    if works := comes_off(fight.judge, stunt, feat):
        fighter.gain(Stunting(n, number))
    line = stunt_in_words(fight.judge, fighter.sheet, power, stunt, feat)
    fight.tell(
        "stunt", fighter, "{}", line, success=works, color=feat.color, power=power.name, states=[Stunting] * works
    )
    return works
