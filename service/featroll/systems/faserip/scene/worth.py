"""What an attack is worth to someone who wants to win: the share of its target's fight that it ends, on average."""

from featroll.mechanics.powers.model import Inflicted, Mode, PowerKind
from featroll.scenes.ground.rules import Threat
from featroll.scenes.prompts import KILLING_WORTH
from featroll.systems.faserip.combat.blows import Target, rebound
from featroll.systems.faserip.combat.defenses import UNDEFENDED
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.results import RESULTS_TABLE, Action, Effect
from featroll.systems.faserip.injury.body import full_health
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene.attacks import Matchup, Prospect, prospect_of
from featroll.systems.faserip.scene.combatants import Battle, Combatant
from featroll.systems.faserip.scene.kit import Kit, Weapon, is_inborn, kit_of
from featroll.systems.faserip.scene.states import Blind, Powerless, Sapped, Snared

# A foe who changes sides is worth more than one who falls. The last three only make the rest of the fight easier.
_CONTROL, _SNARE, _POWERLESS, _BLIND = 1.5, 0.7, 0.4, 0.4
_ON_A_FIELD = 0.01


def worth_of(fight: Battle, fighter: Combatant, weapon: Weapon, matchup: Matchup, foe: Combatant) -> tuple[float, bool]:
    """Its worth, and then whether it spares their life. One that can kill counts for less."""
    prospect = prospect_of(fight, weapon, matchup)
    if prospect is None:
        return 0.0, True
    if prospect.plan.blow.only_lands and not prospect.plan.blow.damage:
        return _ending(prospect) or _hindering(fight, prospect, matchup, foe), True
    key = ("worth", weapon, matchup)
    if key not in fight.memo:
        kills = weapon.means is None or not weapon.means.only_lands
        kills = kills and fight.silent_judge.read(RESULTS_TABLE, weapon.action).red is Effect.KILL
        fight.memo[key] = _mean_damage(prospect, matchup) * (KILLING_WORTH if kills else 1), not kills
    mean, spares = fight.memo[key]
    mean = mean or _wearing_down(fight, fighter, prospect)
    return mean / (foe.sheet.points("health") or 1), spares


def _mean_damage(prospect: Prospect, matchup: Matchup) -> float:
    """What the target absorbs counts against it. A charge that hurts the charger as much is worth nothing."""
    wound, attacker = prospect.wound, matchup.attacker
    back = rebound(attacker.judge, wound, Target(armor=attacker.armor)) if prospect.plan.rebounds else None
    return prospect.chance * max(wound.taken - wound.healed - (back.taken if back else 0), 0)


def _wearing_down(fight: Battle, fighter: Combatant, prospect: Prospect) -> float:
    """A blow that a force field stops is worth a little, if as many from their whole side would breach it."""
    if not prospect.wound.on_field:
        return 0.0
    side = fight.side_of(fighter)
    friends = sum(fight.side_of(each) == side and fight.is_standing(each) for each in fight.contenders)
    breaches = friends * prospect.wound.on_field > prospect.guard.field_holds
    return prospect.chance * prospect.wound.on_field * _ON_A_FIELD * breaches


def _ending(prospect: Prospect) -> float:
    means = prospect.plan.blow.means
    state = means.effect.state if means else None
    if state in (None, Inflicted.BLIND, Inflicted.POWERLESS):
        return 0.0
    return prospect.chance * (_CONTROL if state is Inflicted.CONTROLLED else 1)


def _hindering(fight: Battle, prospect: Prospect, matchup: Matchup, foe: Combatant) -> float:
    means, theirs = prospect.plan.blow.means, matchup.target
    if means is None:
        return 0.0
    if means.effect.state is Inflicted.POWERLESS or means.effect.mode is Mode.POWERS:
        has_more = any(map(is_inborn, theirs.form.powers)) and not foe.has(Powerless, Sapped)
        return prospect.chance * _POWERLESS * has_more
    if foe.has(Snared) or not _threat(fight, matchup.attacker, theirs).near:
        return 0.0
    if means.effect.kind is PowerKind.SNARE:
        escape = line_up(theirs.judge, theirs.form.sheet.abilities.strength or RANKS[0], means.rank).odds.success
        return prospect.chance * _SNARE * (1 - escape) ** 2 * (not theirs.power(Mode.PHASED))
    return prospect.chance * _BLIND * (not foe.has(Blind) and not theirs.power(Mode.SEES_UNSEEN))


def threat_of(fight: Battle, attacker: Combatant, target: Combatant) -> Threat:
    mine, theirs = kit_of(fight, attacker, as_usual=True), kit_of(fight, target, as_usual=True)
    threat = _threat(fight, mine, theirs)
    if not threat.near and theirs.armor.field:
        prospects = (prospect_of(fight, each, Matchup(mine, theirs, 0, UNDEFENDED)) for each in mine.weapons)
        if any(_wearing_down(fight, attacker, each) for each in prospects if each):
            return Threat(_ON_A_FIELD)
    return threat


def _threat(fight: Battle, attacker: Kit, target: Kit) -> Threat:
    key = ("threat", attacker, target)
    found: Threat | None = fight.memo.get(key)
    if found is None:
        matchup, health = Matchup(attacker, target, 0, UNDEFENDED), full_health(target.sheet) or 1
        shares = []
        for weapon in attacker.by_key.values():
            if prospect := prospect_of(fight, weapon, matchup):
                shares.append((_ending(prospect) or min(_mean_damage(prospect, matchup) / health, 1), weapon))
        # A charge counts only for someone who has nothing else, since it cannot be made face to face on a map.
        near = max((share for share, weapon in shares if weapon.action is not Action.CHARGING), default=0.0)
        far, best = max((each for each in shares if each[1].limit), key=lambda each: each[0], default=(0.0, None))
        near = near or (0.0 if fight.position.mapped else max((share for share, _ in shares), default=0.0))
        found = fight.memo[key] = Threat(near, far, best.range, best.limit) if far and best else Threat(near)
    return found
