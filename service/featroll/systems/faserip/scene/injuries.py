"""Taking damage in a scene: the wound, the checks and the knockout."""

from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import Mode
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.scenes.states import State
from featroll.scenes.words import Words
from featroll.systems.faserip.combat.blows import Blow, Target, guard_for, weaker_burn
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import HEALING, POWER_RULES
from featroll.systems.faserip.injury.armor import Guard
from featroll.systems.faserip.injury.body import body_of, full_health, with_body
from featroll.systems.faserip.injury.checks import CheckRoll, after_loss, settle_check
from featroll.systems.faserip.injury.dying import (
    awake,
    rounds_unconscious,
    senseless,
)
from featroll.systems.faserip.injury.reports import damage_in_words
from featroll.systems.faserip.injury.wounds import Harm, after_wound, take_damage
from featroll.systems.faserip.ranks import RANKS, TYPICAL
from featroll.systems.faserip.scene.combatants import (
    Battle,
    Combatant,
    has_turn_to_come,
    is_dying,
    is_out_cold,
    is_standing,
    let_go,
)
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import (
    DEFENSES,
    HOLDS,
    STATES,
    SWITCHES,
    Blended,
    Charged,
    Controlled,
    Corroding,
    FieldDown,
    HoldingOn,
    Opening,
    OutCold,
    Overflowing,
    Recovering,
    Regenerating,
    Senseless,
    Shielded,
    Strained,
    Stunned,
    Stunting,
    Unconscious,
)
from featroll.systems.faserip.scene.wording import at_rank, check_words, roll_words, wound_words
from featroll.systems.faserip.world.movement import METERS_PER_AREA


def target_of(fight: Battle, victim: Combatant) -> Target:
    sheet, strain = victim.sheet, max(victim.get(Strained).damage, 0)
    return Target(sheet.points("health"), kit_of(fight, victim).armor, full_health=full_health(sheet), strain=strain)


def wound_to(fight: Battle, victim: Combatant, damage: int, guard: Guard) -> Harm:
    """Someone inside another's force field is safe even from the blow that breaches it."""
    health, full = victim.sheet.points("health"), full_health(victim.sheet) if guard.absorbed else None
    strain = max(victim.get(Strained).damage, 0) if guard.field_holds else 0
    wound = take_damage(fight.judge, damage, guard, health, full, strain)
    return Harm(damage, 0, False, health, breached=True) if wound.breached and victim.has(Shielded) else wound


def shake_maker(fight: Battle, sheltered: Combatant, wound: Harm) -> None:
    """Whoever made the field that was breached around someone else needs a Psyche FEAT to stay conscious."""
    shield = sheltered.state(Shielded)
    sheltered.lose(Shielded)
    if not (shield and shield.maker and is_standing(maker := fight.fighter(shield.maker))):
        return
    psyche, force = maker.sheet.abilities.psyche or TYPICAL, RANKS.of(min(wound.dealt, HIGHEST_NUMBER))
    feat = roll_feat(fight, maker, line_up(fight.judge, psyche, force), "Psyche FEAT")
    rounds = (
        0
        if feat.success
        else fight.rolling(maker).roll(look_up(fight.judge, POWER_RULES, "affliction-die"), "rounds unconscious")
    )
    outcome = f"out cold for {counted(rounds, 'round')}" if rounds else "no effect"
    line = Words("{}'s Psyche FEAT as the field breaks{}: {}; {}.", maker, at_rank(psyche), roll_words(feat), outcome)
    fight.tell("save", maker, "{}", line, success=feat.success, color=feat.color if feat.roll else None)
    if rounds:
        put_out(fight, maker, rounds)


def put_out(fight: Battle, victim: Combatant, rounds: int) -> None:
    victim.sheet = with_body(victim.sheet, senseless(body_of(victim.sheet), rounds))
    victim.gain(Senseless(last_round=fight.round + rounds - has_turn_to_come(fight, victim)))
    fall(fight, victim)


def suffer(fight: Battle, victim: Combatant, wound: Harm) -> list[type[State]]:
    """Gives the states that anyone could see it leave."""
    judge, now = fight.judge, fight.round
    if wound.taken or wound.healed:
        victim.sheet = fight.once(("wound", id(victim.sheet), wound), after_wound, judge, victim.sheet, wound)
    if wound.taken and not victim.sheet.rest.knocked_out and not victim.sheet.rest.until_recovery:
        victim.gain(Recovering(last_round=now + look_up(judge, HEALING, "recovery-rounds")))
    if wound.taken and victim.sheet.powers:
        start_regenerating(fight, victim)
    if wound.healed and victim.sheet.rest.until_fading:
        victim.gain(Overflowing(last_round=now + victim.sheet.rest.until_fading))
    if wound.returnable:
        victim.gain(Charged(min(wound.returnable, HIGHEST_NUMBER), last_round=now + 1))
    if wound.breached:
        victim.lose(Strained)
        if not victim.has(Shielded):
            victim.gain(FieldDown())
    elif wound.on_field:
        victim.gain(Strained(min(victim.get(Strained).damage + wound.on_field, HIGHEST_NUMBER), last_round=now))
    return [FieldDown] if wound.breached and victim.has(FieldDown) else []


def hurt(
    fight: Battle,
    victim: Combatant,
    wound: Harm | None,
    blow: Blow,
    how: Words,
    *,
    action: str = "damage",
    distance: float | None = None,
) -> None:
    """Damage that no attack deals. Without a `wound`, it is the blow's, through their armor."""
    wound = wound or wound_to(fight, victim, blow.damage, guard_for(fight.judge, blow, kit_of(fight, victim).armor))
    was_out = victim.sheet.health == 0
    states = suffer(fight, victim, wound)
    words = damage_in_words(wound) if was_out else wound_words(wound)
    meters = distance and round(distance, 2)
    fight.tell(action, victim, "{}: {}.", how, words, damage=wound.taken, states=states, distance=meters)
    if wound.breached:
        shake_maker(fight, victim, wound)
    knock_out_if_spent(fight, victim, wound, blow)


def burn_on(fight: Battle, victim: Combatant, acid: Corroding) -> None:
    blow = Blow(Action.ENERGY, min(max(acid.damage, 0), HIGHEST_NUMBER), harm=DamageType.CORROSIVE)
    victim.gain(Corroding(weaker_burn(fight.judge, blow.damage), last_round=acid.last_round))
    hurt(fight, victim, None, blow, Words("The acid keeps burning {}", victim))


def start_regenerating(fight: Battle, fighter: Combatant) -> None:
    """New damage, or acting, starts the count again."""
    if kit_of(fight, fighter).power(Mode.REGENERATION):
        fighter.gain(Regenerating(last_round=fight.round + look_up(fight.judge, POWER_RULES, "regeneration-rounds")))


def set_health(fight: Battle, fighter: Combatant, health: int) -> None:
    """The Judge's word. Less is a wound that calls for no check, and more is healing, which wakes as `heal` does."""
    body = body_of(fighter.sheet)
    before = body.health or 0
    if health < before:
        suffer(fight, fighter, Harm(before - health, before - health, True, health))
        if not health:
            fall(fight, fighter)
    elif health > before:
        fighter.sheet = with_body(fighter.sheet, body._replace(health=health))
        if not before and not body.rest.until_waking and not is_dying(fighter):
            get_up(fighter)
        if health == body.full_health:
            fighter.lose(Recovering)


def resist(fight: Battle, victim: Combatant, action: Action, blow: Blow, *, blindsided: bool = False) -> CheckRoll:
    """Make a Stun, Slam or Kill check, and apply it."""
    check = _check(fight, victim, action, blow, "", blindsided)
    if check.rounds and is_standing(victim):
        _stun(fight, victim, check.rounds)
    if check.rounds or check.areas:
        let_go(fight, victim)
    if check.areas:
        victim.lose(*HOLDS)
    return check


def _check(fight: Battle, victim: Combatant, action: Action, blow: Blow, why: str, blindsided: bool) -> CheckRoll:
    judge, endurance = fight.rolling(victim), victim.sheet.score("endurance")
    attempt = fight.once(("check", endurance.text, action), line_up, judge, endurance, None, action)
    feat = roll_feat(fight, victim, attempt, f"{action.label} check", blindsided=blindsided)
    check = settle_check(judge, feat, victim.sheet.score("endurance"), blow.action, blow.strength)
    if fight.narrated:
        line = Words("{}'s {} check{}{}: {}.", victim, action.label, why, at_rank(endurance), check_words(check))
        unharmed = not (check.rounds or check.areas or check.endurance_lost)
        fight.tell(
            "check",
            victim,
            "{}",
            line,
            success=unharmed,
            color=feat.color,
            states=[Stunned if check.rounds else None, STATES[check.fate] if check.fate else None],
            distance=check.areas * METERS_PER_AREA if check.areas else None,
        )
    if check.fate:
        victim.sheet = with_body(victim.sheet, after_loss(body_of(victim.sheet), check.endurance, check.fate))
        fall(fight, victim)
        victim.gain(HoldingOn(last_round=fight.round))  # this round's loss has been taken
    return check


def _stun(fight: Battle, victim: Combatant, rounds: int) -> None:
    """Each round of a stun costs one turn, so it starts with the next round if they have already had this one's."""
    last_round = fight.round + rounds - has_turn_to_come(fight, victim)
    earlier = victim.state(Stunned)
    victim.lose(*DEFENSES)
    victim.gain(Stunned(last_round=max(last_round, (earlier and earlier.last_round) or 0)))


def fall(fight: Battle, victim: Combatant) -> None:
    victim.lose(Stunned, Opening, Recovering, Controlled, Stunting, Blended, *SWITCHES.values(), *DEFENSES, *HOLDS)
    let_go(fight, victim, minds=True)


def get_up(fighter: Combatant) -> None:
    body = awake(body_of(fighter.sheet))
    fighter.sheet = with_body(fighter.sheet, body._replace(rest=body.rest.but(until_waking=0)))
    fighter.lose(OutCold, Senseless, HoldingOn, Recovering)


def knock_out_if_spent(fight: Battle, victim: Combatant, wound: Harm, blow: Blow, *, blindsided: bool = False) -> None:
    """The Kill check at 0 Health. Someone who is already dying has none to make."""
    if wound.taken and wound.remaining == victim.sheet.health == 0 and is_out_cold(victim):
        if victim.has(Senseless):
            victim.sheet = victim.sheet.but(rest=victim.sheet.rest.but(until_waking=0))
            victim.lose(Senseless)
        fall(fight, victim)
        if not _check(fight, victim, Action.KILL, blow, " for 0 Health", blindsided).fate:
            lie_unconscious(fight, victim)


def lie_unconscious(fight: Battle, victim: Combatant) -> None:
    if not is_out_cold(victim):  # the Judge has stepped in at a prompt
        return
    rounds = rounds_unconscious(fight.rolling(victim))
    victim.gain(OutCold(last_round=fight.round + rounds))
    fight.tell(
        "knockout", victim, "{} is unconscious for {}.", victim, counted(rounds, "round"), states=[Unconscious, OutCold]
    )
