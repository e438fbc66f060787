"""Using a power that is no attack: switching it, a stunt, healing, and holding on to a mind."""

from featroll.core.judge import Judge
from featroll.core.text import one_line
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.effects import Stunt
from featroll.mechanics.powers.model import Mode, PowerKind, Save
from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.combat.afflictions import saving_rank
from featroll.systems.faserip.combat.means import AIMED, plain_attack
from featroll.systems.faserip.feats.acting import shift_rank
from featroll.systems.faserip.feats.attempt import Attempt, line_up
from featroll.systems.faserip.feats.karma import pay_karma
from featroll.systems.faserip.feats.stunts import after_try, line_up_stunt, stunt_cost
from featroll.systems.faserip.injury.body import body_of, with_body
from featroll.systems.faserip.injury.heal_other import cure
from featroll.systems.faserip.known_powers import KnownPower, points_of
from featroll.systems.faserip.ranks import RANKS, TYPICAL
from featroll.systems.faserip.scene.combatants import Battle, Combatant, is_awake, is_standing, let_go, own_shift
from featroll.systems.faserip.scene.kit import kit_of, numbered_stunts
from featroll.systems.faserip.scene.rolling import karma_in_hand, roll_feat
from featroll.systems.faserip.scene.states import (
    HOLDS,
    SWITCHES,
    Blended,
    Controlled,
    FieldDown,
    Grown,
    Healed,
    OutCold,
    Phased,
    Senseless,
    Shielded,
    Shrunk,
    Snared,
    Strained,
    Studied,
    Stunting,
)
from featroll.systems.faserip.scene.wording import against, at_rank, roll_words
from featroll.systems.faserip.sheet import Power

_TOLD: dict[Mode | None, tuple[str, str]] = {
    Mode.INVISIBLE: ("becomes visible", "turns invisible"),
    Mode.PHASED: ("becomes solid", "phases"),
    Mode.GROWTH: ("returns to normal size", "grows"),
    Mode.SHRINKING: ("returns to normal size", "shrinks"),
}
_ORDERS = plain_attack(kind=PowerKind.CONTROL, save=Save.PSYCHE)


def use_power(fight: Battle, fighter: Combatant, power: KnownPower, other: Combatant | None, *, on: bool) -> bool:
    """Says whether they still have their action."""
    mode = power.used(fight.judge).effect.mode
    if mode in SWITCHES:
        _switch(fight, fighter, power, mode, on=on)
        return True
    if other and mode is Mode.FINDS_WEAKNESS:
        _study(fight, fighter, power, other)
    elif other:
        other.gain(Shielded(fighter.id))
        line = Words("{} throws a force field around {}.", fighter, other)
        fight.tell("power", fighter, "{}", line, target=other, power=power.name, states=[Shielded])
    elif mode is Mode.BLENDING:
        fighter.gain(Blended())
        fight.tell("power", fighter, "{} blends into the background.", fighter, power=power.name, states=[Blended])
    else:
        fighter.lose(FieldDown, Strained)
        fight.tell("power", fighter, "{} raises the force field again.", fighter, power=power.name)
    return False


def _switch(fight: Battle, fighter: Combatant, power: KnownPower, mode: Mode, *, on: bool) -> None:
    state = SWITCHES[mode]
    fighter.lose(*((Grown, Shrunk) if state in (Grown, Shrunk) else (state,)))
    if on:  # phasing lasts as long as a held breath
        breath = min(points_of(fighter.sheet.score("endurance")), 1000)
        fighter.gain(state(last_round=fight.round + breath if state is Phased else None))
    slips = ", and slips free" if on and state is Phased and fighter.has(*HOLDS, Snared) else ""
    fight.tell("power", fighter, "{} {}{}.", fighter, _TOLD[mode][on], slips, power=power.name, states=[state] * on)
    if on and state is Phased:
        fighter.lose(*HOLDS, Snared)
        let_go(fight, fighter)


def _study(fight: Battle, fighter: Combatant, power: KnownPower, foe: Combatant) -> None:
    feat = roll_feat(fight, fighter, line_up(fight.judge, power.rank), f"{power.name} FEAT")
    if feat.success:
        fighter.lose(Studied)
        fighter.gain(Studied(foe.id))
    fight.tell(
        "power",
        fighter,
        "{} studies {}{}: {}; {}.",
        fighter,
        foe,
        at_rank(power.rank),
        roll_words(feat),
        "finds a weakness" if feat.success else "finds nothing",
        target=foe,
        success=feat.success,
        color=feat.color,
        power=power.name,
    )


def line_up_own_stunt(judge: Judge, fighter: Combatant, number: int, shift: int) -> tuple[Power, Stunt, Attempt]:
    power, stunt = next((power, stunt) for n, power, stunt in numbered_stunts(judge, fighter.sheet) if n == number)
    column = shift_rank(judge, power.rank or RANKS[0], shift + own_shift(judge, fighter))
    return power, stunt, line_up_stunt(judge, column.rank, stunt)


def try_stunt(fight: Battle, fighter: Combatant, number: int, shift: int) -> bool:
    """One that works leaves them their action. An attack is good for this round, and any other until they fall."""
    judge = fight.rolling(fighter)
    power, stunt, attempt = line_up_own_stunt(judge, fighter, number, shift)
    fighter.sheet = after_try(judge, fighter.sheet, power, stunt)
    feat = roll_feat(fight, fighter, attempt, "stunt")
    if feat.success:
        fighter.gain(Stunting(number, last_round=fight.round if stunt.effect.kind in AIMED else None))
    fight.tell(
        "stunt",
        fighter,
        "{} spends {} Karma on the stunt {}{}: {}; {}.",
        fighter,
        stunt_cost(judge),
        one_line(stunt.name, 40),
        at_rank(attempt.rank),
        roll_words(feat),
        "it works" if feat.success else "it fails",
        success=feat.success,
        color=feat.color,
        power=power.name,
    )
    return feat.success


def heal(fight: Battle, healer: Combatant, patient: Combatant, power: KnownPower) -> None:
    feat = roll_feat(fight, healer, line_up(fight.judge, healer.sheet.score("endurance")), "Endurance FEAT")
    was_down = not is_standing(patient)
    body, healed, spent = cure(fight.judge, power, feat, karma_in_hand(healer) or 0, body_of(patient.sheet))
    patient.sheet, healer.sheet = with_body(patient.sheet, body), pay_karma(healer.sheet, spent)
    patient.gain(Healed(healer.id))
    if is_awake(patient):
        patient.lose(OutCold, Senseless)
    fight.tell(
        "heal",
        healer,
        "{} heals {}: {}; {} Health{}{}{}.",
        healer,
        patient,
        roll_words(feat),
        healed,
        Secret(", to {}", body.health),
        f", for {spent} Karma" if spent else "",
        ", and they wake" if was_down and is_standing(patient) else "",
        target=patient,
        success=healed > 0,
        color=feat.color,
        power=power.name,
    )


def resist_control(fight: Battle, victim: Combatant) -> None:
    """Someone who is made to fight their friends gets a new save in each turn. An emotion just runs its course."""
    control = victim.state(Controlled)
    if not control or control.last_round is not None or control.intensity <= 0 or not is_standing(victim):
        return
    if not any(foe.side == victim.side for foe in fight.foes(victim)):
        return
    judge, kit = fight.judge, kit_of(fight, victim)
    rank = saving_rank(judge, _ORDERS, DamageType.MENTAL, kit.form, kit.armor) or TYPICAL
    attempt = line_up(judge, rank, RANKS.of(min(control.intensity, 1_000_000)))
    feat = roll_feat(fight, victim, attempt, "Psyche FEAT")
    if feat.success:
        victim.lose(Controlled)
    fight.tell(
        "save",
        victim,
        "{}'s Psyche FEAT to break free{}{}: {}; {}.",
        victim,
        at_rank(rank),
        against(attempt.intensity),
        roll_words(feat),
        "their mind is their own again" if feat.success else "still obeys",
        success=feat.success,
        color=feat.color if feat.roll else None,
    )
