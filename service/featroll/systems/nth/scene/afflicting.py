"""Snares and afflictions in a fight: taking hold, and wearing off."""

from dataclasses import replace

from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import Inflicted, Mode
from featroll.systems.nth.combat.afflictions import lingering, save_in_words, saving_rank
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.combat.weapons import Affliction, Weapon
from featroll.systems.nth.feats.attempt import name_of, told
from featroll.systems.nth.injury.harm import harm_of, mended
from featroll.systems.nth.injury.recovery import regenerated
from featroll.systems.nth.ranks import RANKS, Rank, rank_of
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute, is_out, let_go, put_in_hold
from featroll.systems.nth.scene.kit import Attack, kit_of
from featroll.systems.nth.scene.rolling import Task, make_feat, task_of, tell_feat
from featroll.systems.nth.scene.states import (
    Afflicted,
    Afraid,
    Burning,
    Calmed,
    Controlled,
    Dazzled,
    Drained,
    Phased,
    Powerless,
    Set,
    Snared,
    Transformed,
    Unconscious,
)
from featroll.systems.nth.scene.suffering import fall, knock_out, suffer_damage
from featroll.systems.nth.sheet import Condition, Track

STATE_FOR: dict[Inflicted, type[Afflicted]] = {
    Inflicted.BLIND: Dazzled,
    Inflicted.POWERLESS: Powerless,
    Inflicted.TRANSFORMED: Transformed,
    Inflicted.CONTROLLED: Controlled,
    Inflicted.AFRAID: Afraid,
    Inflicted.CALMED: Calmed,
}
_TO_SHAKE_OFF = {Dazzled: "the blindness", Powerless: "the loss of their powers", Transformed: "the transformation"}


def save_task(fight: NthFight, victim: NthFighter, weapon: Weapon, save: str, force: Rank) -> Task:
    own = attribute(victim, save)
    rank = saving_rank(fight.silent_judge, victim.sheet, kit_of(fight, victim).powers, own, weapon.harm)
    return task_of(fight, victim, rank, force, None)._replace(track=Track.SANITY if save == "will" else Track.HEALTH)


def take_hold(fight: NthFight, attacker: NthFighter, victim: NthFighter, attack: Attack, force: Rank) -> None:
    """What follows a hit that does no damage."""
    if attack.weapon.affliction:
        _afflict(fight, attacker, victim, attack.weapon, attack.weapon.affliction, force)
        return
    strongest = max(force.number or 0, victim.get(Snared).strength)
    put_in_hold(victim, Hold.NONE, None)
    victim.lose(Set, Snared)
    victim.gain(Snared(strongest, attacker.id if attack.by else None))
    let_go(fight, victim)


def _afflict(
    fight: NthFight, attacker: NthFighter, victim: NthFighter, weapon: Weapon, affliction: Affliction, force: Rank
) -> None:
    task = save_task(fight, victim, weapon, affliction.save, force)
    feat = make_feat(fight, victim, task, "FEAT to resist a power", None if attacker is victim else attacker)
    kind = STATE_FOR.get(affliction.state)
    line = save_in_words(victim.sheet, f"{attacker}'s {weapon.name}", affliction.state, feat)
    states = [] if feat.success else [kind or Unconscious]
    tell_feat(fight, "resist", victim, feat, line, attacker, states=states, power=weapon.power and weapon.power.name)
    if feat.success:
        return
    if kind is None:
        victim.sheet = victim.sheet.with_conditions(Condition.UNCONSCIOUS)
        knock_out(fight, victim, task.track, force)
        return
    victim.lose(kind, Set, *(Phased, Drained) * (kind is Powerless))
    victim.gain(kind.given(None, attacker.id, None, force=force.number or 0, resists=task.actor.rank.number or 1))
    if weapon.mode is Mode.POWERS:
        victim.gain(Drained(attacker.id))
    if kind is Transformed:
        fall(fight, victim)
    elif kind is Powerless:
        for each in fight.fighters:
            each.lose(Controlled, Snared, other=victim)
    elif kind is not Dazzled:
        let_go(fight, victim)


def shake_off(fight: NthFight, fighter: NthFighter) -> None:
    """As with any change to a character, they may Overcome it, and each try takes a rank off its intensity."""
    for state in fighter.states:
        if isinstance(state, Afflicted) and state.resists:
            task = task_of(fight, fighter, rank_of(state.resists), rank_of(state.force), None)
            feat = make_feat(fight, fighter, task, "FEAT to shake off a power")
            if state in fighter.states:  # unless the Judge has cleared it meanwhile
                fighter.lose(type(state))
                if not feat.success:
                    fighter.gain(replace(state, force=RANKS.shift(task.intensity, -1).number or 0))
                elif type(state) is Powerless:
                    fighter.lose(Drained)
            does = f"tries to shake off {_TO_SHAKE_OFF.get(type(state), 'the hold on their mind')}"
            outcome = "They are free of it" if feat.success else "It still has them"
            tell_feat(fight, "recover", fighter, feat, told(name_of(fighter.sheet), does, feat, outcome))


def burn(fight: NthFight, fighter: NthFighter) -> None:
    if (state := fighter.state(Burning)) and (page := fight.round - state.since) > 0:
        for damage in lingering(fight.silent_judge, rank_of(state.damage))[page - 1 : page]:
            harm = harm_of(Track.HEALTH, DamageType.CORROSIVE)
            suffer_damage(fight, fighter, "burn", "is still burning", damage.number or 0, harm)


def regenerate(fight: NthFight, fighter: NthFighter) -> None:
    """Someone who has been Taken Out stays down until the fight is over."""
    if not is_out(fighter) and (points := regenerated(fight.silent_judge, kit_of(fight, fighter).powers, 1)):
        fighter.sheet, points = mended(fighter.sheet, points)
        if points:
            fight.tell("heal", fighter, "{} regenerates {} Health.", fighter, points)
