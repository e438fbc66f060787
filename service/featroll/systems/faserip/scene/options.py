"""What a combatant may do on their turn, and what is suggested."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from featroll.mechanics.figures import look_up
from featroll.scenes.prompts import KILLING_WORTH, Move
from featroll.systems.faserip.combat.blows import FIRED, THROWN, Target, rebound
from featroll.systems.faserip.combat.multiple import REPEATABLE, line_up_several
from featroll.systems.faserip.feats.results import RESULTS_TABLE, Action, Effect
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.injury.body import current_health
from featroll.systems.faserip.injury.wounds import take_damage
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene.attacks import Matchup, matchup_of, prospect_of
from featroll.systems.faserip.scene.combatants import Battle, Combatant, held_by, is_dying, own_shift
from featroll.systems.faserip.scene.defending import chance_to_defend
from featroll.systems.faserip.scene.details import BlowDetails, ChargeDetails, Details, RangedDetails, talents_in
from featroll.systems.faserip.scene.kit import Weapon, kit_of, rank_for
from featroll.systems.faserip.scene.states import HOLDS, Dodging, Held, PartiallyHeld
from featroll.systems.faserip.scene.wrestling import line_up_wrestling, squeeze_wound


class Verb(StrEnum):
    """An option's `action`, and the start of its id."""

    ATTACK = auto()
    ATTACKS = auto()
    GRAPPLE = auto()
    SQUEEZE = auto()
    RELEASE = auto()
    ESCAPE = auto()
    DODGE = auto()
    EVADE = auto()
    BLOCK = auto()
    AID = auto()
    PASS = auto()


WRESTLES = {Verb.GRAPPLE: Action.GRAPPLING, Verb.ESCAPE: Action.ESCAPING}
DEFENDS = {Verb.DODGE: Action.DODGING, Verb.EVADE: Action.EVADING, Verb.BLOCK: Action.BLOCKING}


class Act(NamedTuple):
    verb: Verb
    target: Combatant | None = None
    weapon: Weapon | None = None
    attacks: int = 1


class SoFar(NamedTuple):
    """What has already happened in this turn. `several` is the shift of one of several attacks."""

    squeezed: bool = False
    reversed: bool = False
    several: int | None = None

    def shift(self, fight: Battle) -> int:
        """The shift that it gives an attack."""
        return (self.several or 0) - (look_up(fight.silent_judge, COMBAT, "after-reverse") if self.reversed else 0)


def suggested(fight: Battle, fighter: Combatant, so_far: SoFar) -> Act:
    if fighter.state(Held):
        return Act(Verb.ESCAPE if _can(fight, fighter, Action.ESCAPING) else Verb.PASS)
    foes = fight.foes(fighter)
    if so_far.several is None:
        if not so_far.squeezed and (victims := _squeezable(fight, fighter, foes)):
            return Act(Verb.SQUEEZE, victims[0])
        if dying := [each for each in fight.fighters if is_dying(each) and (each.side == fighter.side or not foes)]:
            return Act(
                Verb.AID, min(dying, key=lambda each: (each.side != fighter.side, each.sheet.score("endurance").index))
            )
    if len(foes) > 1:
        foes.sort(key=lambda foe: current_health(foe.sheet) or 0)
    shift, weapons = so_far.shift(fight), _weapons(fight, fighter, so_far)
    for foe in foes:
        if weapon := _best_weapon(fight, weapons, matchup_of(fight, fighter, foe, shift)):
            return Act(Verb.ATTACK, foe, weapon)
    # A charge needs a run-up that only the host knows of, so it is the last resort.
    for charge in _charge(fight, fighter, so_far):
        for foe in foes:
            if _is_worth_charging(fight, charge, matchup_of(fight, fighter, foe, shift)):
                return Act(Verb.ATTACK, foe, charge)
    return Act(Verb.ATTACK, foes[0], weapons[0]) if foes and weapons else Act(Verb.PASS)


def _best_weapon(fight: Battle, weapons: tuple[Weapon, ...], matchup: Matchup) -> Weapon | None:
    """The one with the best expected damage, if any can hurt. One that can kill counts for less."""

    def worth(weapon: Weapon) -> tuple[float, bool]:
        prospect = prospect_of(fight, weapon, matchup)
        kills = fight.silent_judge.read(RESULTS_TABLE, weapon.action).red is Effect.KILL
        return prospect.chance * prospect.damage * (KILLING_WORTH if kills else 1), not kills

    key = (weapons, matchup)
    if key not in fight.memo:
        fight.memo[key] = max((each for each in weapons if worth(each)[0]), key=worth, default=None)
    best: Weapon | None = fight.memo[key]
    return best


def _is_worth_charging(fight: Battle, charge: Weapon, matchup: Matchup) -> bool:
    """Whether it would hurt the target more than its rebound would hurt the charger."""
    prospect, judge = prospect_of(fight, charge, matchup), fight.silent_judge
    wound = take_damage(judge, prospect.plan.blow.damage, prospect.stopped, None)
    back = rebound(judge, wound, Target(armor=matchup.attacker.armor))
    return wound.taken > (back.taken if back else 0)


def _can(fight: Battle, fighter: Combatant, action: Action) -> bool:
    return rank_for(fight.silent_judge, fighter.sheet, action) is not None


def _weapons(fight: Battle, fighter: Combatant, so_far: SoFar) -> tuple[Weapon, ...]:
    weapons = kit_of(fight, fighter).weapons
    return weapons if so_far.several is None else tuple(each for each in weapons if each.action in REPEATABLE)


def _charge(fight: Battle, fighter: Combatant, so_far: SoFar) -> tuple[Weapon, ...]:
    charge = kit_of(fight, fighter).charge
    free_to_run = so_far.several is None and not so_far.reversed and not fighter.has(Dodging, PartiallyHeld)
    return (charge,) if charge and free_to_run else ()


def _squeezable(fight: Battle, fighter: Combatant, foes: list[Combatant]) -> list[Combatant]:
    return [
        foe for foe in foes if foe.state(Held, fighter) and squeeze_wound(fight, fight.silent_judge, fighter, foe).taken
    ]


def legal_acts(fight: Battle, fighter: Combatant, so_far: SoFar) -> Iterator[Act]:
    if fighter.has(*HOLDS) and so_far.several is None and _can(fight, fighter, Action.ESCAPING):
        yield Act(Verb.ESCAPE)
    if not fighter.state(Held):
        foes = fight.foes(fighter)
        weapons = (*_weapons(fight, fighter, so_far), *_charge(fight, fighter, so_far))
        yield from (Act(Verb.ATTACK, foe, weapon) for foe in foes for weapon in weapons)
        if so_far.several is None:
            yield from _other_acts(fight, fighter, foes, so_far)
    yield Act(Verb.PASS)


def _other_acts(fight: Battle, fighter: Combatant, foes: list[Combatant], so_far: SoFar) -> Iterator[Act]:
    if _can(fight, fighter, Action.GRAPPLING):
        yield from (Act(Verb.GRAPPLE, foe) for foe in foes if not foe.state(Held, fighter))
    if not so_far.squeezed:
        yield from (Act(Verb.SQUEEZE, foe) for foe in _squeezable(fight, fighter, foes))
    yield from (Act(Verb.RELEASE, victim) for victim in held_by(fight, fighter))
    yield from (Act(Verb.AID, each) for each in fight.fighters if is_dying(each))
    if so_far.reversed or fighter.state(Dodging):
        return
    if foes and fighter.sheet.abilities.fighting and _weapons(fight, fighter, SoFar(several=0)):
        yield from (Act(Verb.ATTACKS, attacks=count) for count in (2, 3))
    # A defense lasts for the round, so it is of use only against foes who have yet to act.
    waiting = {turn.combatant for turn in fight.turns_to_come}
    threats = [foe for foe in foes if foe.id in waiting]
    for verb, action in DEFENDS.items():
        if threats and _can(fight, fighter, action):
            yield from (Act(verb, foe) for foe in threats) if verb is Verb.EVADE else [Act(verb)]


def move_of(fight: Battle, fighter: Combatant, act: Act, so_far: SoFar) -> Move[Act]:
    verb, target, weapon, judge = act.verb, act.target, act.weapon, fight.silent_judge
    parts = (verb, weapon and weapon.key, act.attacks > 1 and str(act.attacks), target and target.id)
    label = f"{verb.title()} {target}" if target else verb.title()
    move = Move(":".join(part for part in parts if part), label, verb.value, act, target)
    if weapon and target:
        prospect = prospect_of(fight, weapon, matchup_of(fight, fighter, target, so_far.shift(fight)))
        kind = "" if weapon.power is None else f", {weapon.action.label.lower()}"
        move.label += f" ({weapon.name}{kind}) for {prospect.damage} damage"
        move.power = weapon.power.name if weapon.power else None
        ranged = RangedDetails if weapon.action in (*THROWN, *FIRED) else BlowDetails
        move.chance, move.takes = prospect.chance, ChargeDetails if weapon.action is Action.CHARGING else ranged
    elif verb in WRESTLES:
        shift = talents_in(fight, None, fighter, WRESTLES[verb])
        move.chance, move.takes = line_up_wrestling(judge, fighter, target, shift)[1].odds.success, Details
    elif verb in DEFENDS:
        move.chance, move.takes = chance_to_defend(fight, fighter, DEFENDS[verb]), Details
    elif verb is Verb.ATTACKS:
        fighting = RANKS.shift(fighter.sheet.score("fighting"), own_shift(judge, fighter))
        move.label = f"Try for {act.attacks} attacks"
        move.chance, move.takes = line_up_several(judge, fighting, act.attacks).odds.success, Details
    move.shifts = move.takes is not None
    return move
