"""What follows a hit in a scene: a save, a snare, a drain, a Slam and what it drives someone into."""

from math import ceil

from featroll.mechanics.powers.model import Effect, Inflicted, Mode
from featroll.scenes.ground.impacts import damage_thing, knock_back
from featroll.scenes.points import Point
from featroll.scenes.states import State
from featroll.scenes.words import Words
from featroll.systems.faserip.combat.afflictions import Affliction, afflict
from featroll.systems.faserip.combat.blows import Blow, check_called_for, drained, later_burns, rebound, snares
from featroll.systems.faserip.combat.planning import Plan, charge_damage
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.injury.body import body_of, with_body
from featroll.systems.faserip.injury.wounds import Harm
from featroll.systems.faserip.known_powers import known, points_of
from featroll.systems.faserip.scene.combatants import Battle, Combatant, has_turn_to_come, is_standing, let_go
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.injuries import fall, hurt, knock_out_if_spent, put_out, resist, target_of
from featroll.systems.faserip.scene.kit import is_inborn, kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import (
    DEFENSES,
    SWITCHES,
    Afraid,
    Blind,
    Borrowing,
    Calmed,
    Controlled,
    Corroding,
    Powerless,
    Sapped,
    Senseless,
    Snared,
    Transformed,
    Unconscious,
)
from featroll.systems.faserip.scene.wording import against, at_rank, roll_words
from featroll.systems.faserip.world.materials import material_strength
from featroll.systems.faserip.world.movement import METERS_PER_AREA

STATE_OF: dict[Inflicted, type[State]] = {
    Inflicted.UNCONSCIOUS: Senseless,
    Inflicted.BLIND: Blind,
    Inflicted.POWERLESS: Powerless,
    Inflicted.TRANSFORMED: Transformed,
    Inflicted.CONTROLLED: Controlled,
    Inflicted.AFRAID: Afraid,
    Inflicted.CALMED: Calmed,
}


def after_hit(
    ground: Footwork,
    attacker: Combatant,
    victim: Combatant,
    plan: Plan,
    feat: FeatRoll,
    wound: Harm | None,
    save: Attempt | None,
) -> None:
    fight, judge, blow = ground.fight, ground.fight.judge, plan.blow
    if blow.means and save and is_standing(victim):
        _save(fight, attacker, victim, blow.means.effect, save, plan)
    if blow.means and is_standing(victim) and (material := snares(judge, blow, plan.armor)):
        victim.gain(Snared(min(points_of(material), 1_000_000)))
        victim.lose(*DEFENSES)
        fight.tell("snare", victim, "{} is snared.", victim, states=[Snared])
        let_go(fight, victim)
    if wound is None:
        return
    if blow.means and wound.taken:
        _sap_and_burn(fight, attacker, victim, blow, wound)
    called_for = check_called_for(judge, blow, feat.effect, wound)
    areas = resist(fight, victim, called_for, blow, blindsided=plan.blindsided).areas if called_for else None
    if areas:
        send_flying(ground, victim, attacker.at, areas * METERS_PER_AREA)
    knock_out_if_spent(fight, victim, wound, blow, blindsided=plan.blindsided)
    if plan.rebounds and (back := rebound(judge, wound, target_of(fight, attacker), plan.armor)) and back.taken:
        hurt(fight, attacker, back, blow, Words("The charge rebounds on {}", attacker))


def _sap_and_burn(fight: Battle, attacker: Combatant, victim: Combatant, blow: Blow, wound: Harm) -> None:
    if burns := later_burns(fight.judge, blow):
        victim.gain(Corroding(burns[0], last_round=fight.round + len(burns)))
    if gain := drained(blow, wound):
        attacker.sheet = with_body(attacker.sheet, body_of(attacker.sheet).healed_by(gain))
        fight.tell("heal", attacker, "{} feeds on it.", attacker)


def send_flying(ground: Footwork, victim: Combatant, source: Point, meters: float) -> None:
    """Someone who hits a thing makes a charge against it: what its material stops comes back on them."""
    fight = ground.fight
    knock = knock_back(ground, victim, source, meters)
    if (thing := knock.into) is None or fight.is_dead(victim):
        return
    judge, kit = fight.judge, kit_of(fight, victim)
    force = charge_damage(judge, victim.sheet.score("endurance"), kit.armor, ceil(meters / METERS_PER_AREA))
    holds = points_of(material_strength(judge, thing.material)) if thing.material else force
    if force > holds:
        damage_thing(fight, thing, force, breaks=True)
    wrecks = ", and wrecks it" if force > holds else ""
    line = Words("{} crashes into {}{}", victim, thing, wrecks)
    if victim.sheet.health == 0:  # the blow's own Kill check is still to come
        fight.tell("damage", victim, "{}.", line, distance=round(knock.meters, 2))
    else:
        hurt(fight, victim, None, Blow(Action.CHARGING, min(force, holds)), line, distance=knock.meters)


def _save(fight: Battle, attacker: Combatant, victim: Combatant, effect: Effect, save: Attempt, plan: Plan) -> None:
    what = f"{effect.save.label if effect.save else ''} FEAT"
    feat = roll_feat(fight, victim, save, what, blindsided=plan.blindsided)
    left = None if feat.success or not is_standing(victim) else afflict(fight.rolling(victim), effect)
    outcome = "no effect"
    states: list[type[State]] = []
    if left and effect.mode is Mode.POWERS:
        outcome, states = _take_power(fight, attacker, victim, left), [Sapped]
    elif left:
        outcome, states = str(left), [STATE_OF[left.state], *[Unconscious] * (left.state is Inflicted.UNCONSCIOUS)]
        outcome = f"obeys {fight.master_of(attacker)}" if left.state is Inflicted.CONTROLLED else outcome
    fight.tell(
        "save",
        victim,
        "{}'s {}{}{}: {}; {}.",
        victim,
        what,
        at_rank(save.rank),
        against(save.intensity),
        roll_words(feat),
        outcome,
        success=feat.success,
        color=feat.color if feat.roll else None,
        states=states,
    )
    if left and effect.mode is not Mode.POWERS:
        _inflict(fight, attacker, victim, left, min(points_of(save.intensity or save.rank), 1_000_000))


def _last_round(fight: Battle, victim: Combatant, left: Affliction) -> int | None:
    """Each of its rounds takes one turn, so it starts with the next round if they have already had this one's."""
    return left.rounds and fight.round + left.rounds - has_turn_to_come(fight, victim)


def _inflict(fight: Battle, attacker: Combatant, victim: Combatant, left: Affliction, intensity: int) -> None:
    last_round = _last_round(fight, victim, left)
    if left.state is Inflicted.CONTROLLED:
        master = fight.master_of(attacker)
        victim.lose(Controlled, *DEFENSES)
        let_go(fight, victim, minds=True)
        if master.side != victim.side:
            victim.gain(Controlled(intensity, master.id, last_round=last_round))
        return
    if left.state is Inflicted.UNCONSCIOUS:
        put_out(fight, victim, left.rounds or 0)
        return
    if left.state is Inflicted.POWERLESS:
        victim.lose(*SWITCHES.values())
    victim.gain(STATE_OF[left.state](last_round=last_round))
    if not is_standing(victim):
        fall(fight, victim)
    elif left.state is Inflicted.POWERLESS:
        let_go(fight, victim, minds=True)


def _take_power(fight: Battle, thief: Combatant, victim: Combatant, left: Affliction) -> str:
    """The strongest that they were born with."""
    judge = fight.silent_judge
    powers = [(n, found) for n, each in enumerate(victim.sheet.powers) if (found := known(judge, each))]
    best = max((each for each in powers if is_inborn(each[1])), key=lambda each: each[1].points, default=None)
    if best is None:
        return "there is no power to take"
    last_round = _last_round(fight, victim, left)
    victim.gain(Sapped(best[0], last_round=last_round))
    thief.lose(Borrowing)
    thief.gain(Borrowing(best[0], victim.id, last_round=last_round))
    return f"{thief} takes their {best[1].name}"
