"""The suggested move: what a sensible player would do with that sheet. The ground says where they would stand."""

from collections.abc import Iterable
from math import dist

from featroll.mechanics.powers.model import Mode, PowerKind
from featroll.systems.faserip.combat.multiple import attacks_earned, line_up_several, rank_for_several
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.injury.armor import UNEARTHLY_HARM
from featroll.systems.faserip.injury.body import current_health, full_health
from featroll.systems.faserip.known_powers import KnownPower, points_of
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene import legal
from featroll.systems.faserip.scene.acts import Act, SoFar, Verb
from featroll.systems.faserip.scene.attacks import matchup_of, others_caught, placed, prospect_of
from featroll.systems.faserip.scene.combatants import Battle, Combatant, is_dying
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.kit import Kit, kit_of
from featroll.systems.faserip.scene.states import HOLDS, Dodging, Grown, Held, Shrunk, Snared, Stunned
from featroll.systems.faserip.scene.worth import threat_of, worth_of

_PASS = Act(Verb.PASS)
_BADLY_HURT = 1 / 3


def suggested(ground: Footwork, fighter: Combatant, so_far: SoFar) -> Act:
    """It is to pass when no attack could do anything, and the ground then finds them a fight or a way out."""
    fight, foes = ground.fight, ground.fight.foes(fighter)
    if so_far.several is not None:
        return _best_attack(ground, fighter, foes, so_far) or _PASS
    if foes and fighter.sheet.powers and (switch := _switch(fight, fighter, foes, so_far)):
        return switch
    if fighter.has(Held, Snared):
        struggle = Act(Verb.ESCAPE) if legal.can_escape(fight, fighter) else _PASS
        return _best_attack(ground, fighter, foes, so_far) or struggle
    if not so_far.squeezed and (squeeze := next(legal.squeezes(fight, fighter, foes), None)):
        return squeeze
    if care := _care(ground, fighter, foes):
        return care
    best = _best_attack(ground, fighter, foes, so_far)
    if best and fighter.sheet.powers and not (so_far.reversed or fighter.has(Dodging)):
        return _several(fight, fighter, best) or best
    return best or (Act(Verb.ESCAPE) if legal.can_escape(fight, fighter) else _PASS)


def _switch(fight: Battle, fighter: Combatant, foes: list[Combatant], so_far: SoFar) -> Act | None:
    for act in legal.switches(fight, fighter, so_far):
        if act.power and _wants_on(fight, fighter, foes, act.power) == bool(act.number):
            return act
    return None


def _wants_on(fight: Battle, fighter: Combatant, foes: list[Combatant], power: KnownPower) -> bool:
    usual, mode = kit_of(fight, fighter, as_usual=True), power.effect.mode
    if power.effect.kind is PowerKind.FIELD:  # raising it takes their action, so it must hold
        return all(_hardest_blow(kit_of(fight, foe)) <= power.points / len(foes) for foe in foes)
    if mode is Mode.PHASED:  # to slip a hold, or if what they fight with still works
        attacks = (weapon.means.effect.damage_type for weapon in usual.weapons if weapon.means)
        return fighter.has(*HOLDS, Snared) or any(harm in UNEARTHLY_HARM for harm in attacks)
    if mode is Mode.GROWTH:
        return fighter.has(Grown) or power.points > _hardest_blow(usual)
    if mode is Mode.SHRINKING:
        return fighter.has(Shrunk) or not fighter.has(Grown)
    return True


def _hardest_blow(kit: Kit) -> int:
    ranks = [each.means.rank for each in kit.weapons if each.means and not each.means.only_lands]
    return max(map(points_of, [kit.form.sheet.abilities.strength or RANKS[0], *ranks]))


def _care(ground: Footwork, fighter: Combatant, foes: list[Combatant]) -> Act | None:
    """Aid for a dying friend within reach, or for anyone once no foe can act. Then healing, for the badly hurt."""
    fight, side = ground.fight, ground.fight.side_of(fighter)

    def urgency(act: Act) -> tuple[bool, bool, int]:
        patient = act.target or fighter
        return not act.spot, patient.side != side, patient.sheet.score("endurance").index

    aids = list(legal.aids(ground, fighter))
    if aids and foes:
        is_safe = all(foe.has(Snared, Stunned) for foe in foes)
        aids = [act for act in aids if act.spot and (is_safe or not urgency(act)[1])]
    if aids and not kit_of(fight, fighter).form.phased:
        return min(aids, key=urgency)
    for act in legal.cures(ground, fighter) if fighter.sheet.powers else ():
        sheet = (act.target or fighter).sheet
        if not is_dying(act.target or fighter) and sheet.points("health") < (full_health(sheet) or 0) * _BADLY_HURT:
            return act
    return None


def _best_attack(ground: Footwork, fighter: Combatant, foes: list[Combatant], so_far: SoFar) -> Act | None:
    """The attack that is worth most, on the weakest foe to whom they can do anything. One who is snared can wait."""
    fight, mapped = ground.fight, ground.fight.position.mapped
    if len(foes) > 1:
        foes = sorted(foes, key=lambda foe: (foe.has(Snared), current_health(foe.sheet) or 0, dist(fighter.at, foe.at)))
    weapons, shift = legal.weapons_for(fight, fighter, so_far), so_far.shift(fight)
    charge = legal.charge_for(fight, fighter, so_far)
    can_throw = fight.position.things and so_far.several is None and not fighter.has(Held, Snared)
    throws = list(legal.throws(ground, fighter, foes)) if can_throw else []
    for foe in foes:
        is_brawler = mapped and (threat := threat_of(fight, fighter, foe)).near > threat.far
        acts = [*legal.attacks_on(ground, fighter, foe, (*weapons, *charge) if is_brawler else weapons)]
        if best := _best_of(ground, fighter, foe, [*acts, *(act for act in throws if act.target is foe)], shift):
            return best
    # A charge is the last resort of someone who shoots, and of anyone without a map, where nobody knows the run-up.
    for foe in foes:
        if best := _best_of(ground, fighter, foe, legal.attacks_on(ground, fighter, foe, charge), shift):
            return best
    return None


def _best_of(ground: Footwork, fighter: Combatant, foe: Combatant, acts: Iterable[Act], shift: int) -> Act | None:
    """It never catches a friend or a bystander in an area, nor walks into a hazard to make an attack."""
    fight, best, most = ground.fight, None, (0.0, True)
    matchup = matchup_of(fight, fighter, foe, shift)
    for act in acts:
        weapon, spot = act.weapon, act.spot or fighter.at
        if weapon is None or (spot != fighter.at and any(each.holds(spot) for each in fight.position.hazards)):
            continue
        share, spares = worth_of(fight, fighter, weapon, placed(ground, matchup, weapon, fighter.at, spot, foe), foe)
        if share and weapon.means and (others := others_caught(ground, fighter, foe, weapon)):
            enemies = fight.foes(fighter)
            share *= (1 + len(others)) * all(each in enemies for each in others)
        if (share, spares) > most:
            best, most = act, (share, spares)
    return best


def _several(fight: Battle, fighter: Combatant, best: Act) -> Act | None:
    """Someone with Extra Attacks tries for as many as will land most hits."""
    judge, kit = fight.silent_judge, kit_of(fight, fighter)
    rank = kit.power(Mode.EXTRA_ATTACKS) and rank_for_several(judge, kit.form)
    if not (rank and best.target and best.weapon and legal.is_repeatable(best.weapon) and best.verb is Verb.ATTACK):
        return None
    prospect = prospect_of(fight, best.weapon, matchup_of(fight, fighter, best.target, 0))
    aim = prospect.plan.column.rank if prospect else rank

    def hits(wanted: int) -> float:
        odds = line_up_several(judge, rank, wanted).odds.success
        outcomes = ((odds, True), (1 - odds, False))
        earned = ((chance, *attacks_earned(judge, kit.form, success, wanted)) for chance, success in outcomes)
        return sum(chance * n * line_up(judge, RANKS.shift(aim, each)).odds.success for chance, n, each in earned)

    return Act(Verb.ATTACKS, number=max((2, 3), key=hits))
