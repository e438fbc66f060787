"""From an attacker and what they declare to an attack that is ready to roll. Operations and scenes both come here."""

from collections.abc import Sequence
from typing import NamedTuple

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.text import counted, one_line, quoted
from featroll.mechanics.figures import look_up
from featroll.mechanics.quantities import Length
from featroll.systems.faserip.combat.blows import FIRED, THROWN, Blow
from featroll.systems.faserip.combat.defenses import UNDEFENDED, Defense, dodge_shift, line_up_against, with_block
from featroll.systems.faserip.combat.powers import attack_of, is_projected
from featroll.systems.faserip.feats.acting import Shifted, own_rank, shift_rank, usual_ability
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.talents import talent_shift
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.injury.armor import NO_ARMOR, Armor, armor_worn
from featroll.systems.faserip.ranks import Rank, number_of
from featroll.systems.faserip.sheet import Power, PowerAttack, Sheet
from featroll.systems.faserip.status import hindrance
from featroll.systems.faserip.world.ranges import power_shift, throwing_shift


class Attack(NamedTuple):
    """What is declared. The attacker's sheet settles whatever is None, so with nothing said it is a punch."""

    power: Power | None = None
    action: Action | None = None
    aim: Rank | None = None
    damage: int | None = None
    talents: Sequence[str] | None = None
    shift: int = 0
    distance: Length | None = None
    areas_moved: int | None = None
    armor_piercing: int = 0
    blindsided: bool = False
    karma: int = 0
    # These two are for an attacker who has no sheet.
    strength: Rank | None = None
    armor: Armor = NO_ARMOR


class Plan(NamedTuple):
    """An attack that is ready to roll. `armor` is all that the target has against it, and a charge `rebounds`."""

    name: str
    column: Shifted
    attempt: Attempt
    blow: Blow
    armor: Armor
    rebounds: bool


def plan_attack(
    judge: Judge, attacker: Sheet | None, attack: Attack, defense: Defense = UNDEFENDED, armor: Armor = NO_ARMOR
) -> Plan:
    """`defense` and `armor` are the target's."""
    action = _action(judge, attack)
    aim = attack.aim or own_rank(judge, need(attacker, "attacker"), usual_ability(judge, action), "attacker")
    if attack.blindsided and defense != UNDEFENDED:
        judge.note("A target who is blindsided has no defense against this attack.")
        defense = UNDEFENDED
    areas = _run_up(attacker, attack, action)
    shift = (
        attack.shift
        + hindrance(judge, attacker)
        + _range_shift(judge, attacker, attack, action, aim)
        + dodge_shift(judge, defense, action)
        + _charge_shift(judge, areas)
        + talent_shift(judge, attacker, attack.talents, action)
    )
    column = shift_rank(judge, aim, shift)
    damage = _damage(judge, attacker, attack, action, areas)
    blow = Blow(action, damage, attacker.abilities.strength if attacker else attack.strength, attack.armor_piercing)
    armor = with_block(judge, armor, defense, action)
    attempt = line_up_against(judge, column.rank, action, defense, attack.karma)
    name = one_line(attack.power.name, 30) if attack.power else action.label
    return Plan(name, column, attempt, blow, armor, rebounds=areas > 0)


def _action(judge: Judge, attack: Attack) -> Action:
    power = attack.power
    if power is None:
        return attack.action or Action.BLUNT
    if power.attack is PowerAttack.NONE:
        raise RuleViolation(f"The sheet says that {quoted(power.name)} is no attack.", "power")
    # Forms and generated clients send BLUNT unasked, so it gives way to what the sheet states.
    action = (None if power.attack and attack.action is Action.BLUNT else attack.action) or attack_of(judge, power)
    if action is None:
        detail = f"{quoted(power.name)} is no attack that we know. Give an `action`, or give the power an `attack`."
        raise InvalidInput(detail, "action")
    judge.note("{} attacks on the {} column.", power.name, action.label)
    return action


def _run_up(attacker: Sheet | None, attack: Attack, action: Action) -> int:
    """The areas of a charge. One whose damage is stated, and not its run, is the caller's to work out."""
    plain_charge = action is Action.CHARGING and attacker and attack.damage is None and attack.power is None
    return attack.areas_moved or (1 if plain_charge else 0)


def _charge_shift(judge: Judge, areas: int) -> int:
    if not areas:
        return 0
    shift = min(areas, look_up(judge, COMBAT, "charge-most-columns"))
    judge.note("Charging through {} gives {:+}CS.", counted(areas, "area"), shift)
    return shift


def _range_shift(judge: Judge, attacker: Sheet | None, attack: Attack, action: Action, aim: Rank) -> int:
    power, distance = attack.power, attack.distance
    if distance is None:
        return 0
    if action in THROWN and not (power and is_projected(judge, power)):
        shift = throwing_shift(judge, _strength(attacker, attack, "for the range of a throw"), distance)
    elif power and action in (*THROWN, *FIRED):
        shift = power_shift(judge, need(power.rank, "power"), distance, aim)
    else:
        detail = "Distance counts only for a throw, or a `power` used at range. Give any other penalty as a shift."
        raise InvalidInput(detail, "distance")
    if shift is None:
        raise RuleViolation(f"{distance} is out of range.", "distance")
    return shift


def _damage(judge: Judge, attacker: Sheet | None, attack: Attack, action: Action, areas: int) -> int:
    if attack.damage is not None:
        damage = attack.damage
    elif attack.power:
        damage = number_of(need(attack.power.rank, "power"), "power")
    elif areas:
        field = "attacker.sheet.abilities.endurance" if attacker else "rank"
        endurance = need(attacker.abilities.endurance if attacker else attack.aim, field, "for a charge")
        worn = (armor_worn(judge, attacker) if attacker else attack.armor).body
        damage = max(number_of(endurance, field), (worn and worn.number) or 0)
    elif action is Action.BLUNT:
        strength = _strength(attacker, attack, "for blunt damage, unless `damage` is given")
        damage = number_of(strength, "attacker.sheet.abilities.strength" if attacker else "strength")
    else:
        detail = "Give the weapon's `damage`, the `power` that is used, or a charge's `areasMoved`."
        raise InvalidInput(detail, "damage")
    return damage + areas * look_up(judge, COMBAT, "charge-damage") if areas else damage


def _strength(attacker: Sheet | None, attack: Attack, why: str) -> Rank:
    return attacker.score("strength", "attacker") if attacker else need(attack.strength, "strength", why)
