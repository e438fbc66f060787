"""From an attacker and what they declare to an attack that is ready to roll. Operations and scenes both come here."""

from collections.abc import Sequence
from typing import NamedTuple

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import Aim, Mode, PowerKind, WeaponKind
from featroll.mechanics.quantities import Length
from featroll.systems.faserip.combat.blows import Blow
from featroll.systems.faserip.combat.defenses import UNDEFENDED, Defense, dodge_shift, line_up_against, with_block
from featroll.systems.faserip.combat.means import Means
from featroll.systems.faserip.combat.reach import ignores_range, is_thrown, range_shift
from featroll.systems.faserip.feats.acting import Shifted, shift_rank, usual_ability
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.talents import Knack, has_knack, talent_shift
from featroll.systems.faserip.figures import COMBAT, POWER_RULES
from featroll.systems.faserip.form import Form
from featroll.systems.faserip.injury.armor import NO_ARMOR, UNEARTHLY_HARM, Armor, armor_worn
from featroll.systems.faserip.known_powers import strongest
from featroll.systems.faserip.powers import POWERS
from featroll.systems.faserip.ranks import Rank, number_of
from featroll.systems.faserip.status import called, hindrance
from featroll.systems.faserip.weapons import WEAPONS


class Attack(NamedTuple):
    """What is declared. The attacker's sheet settles whatever is None, so with nothing said it is a punch."""

    means: Means | None = None
    action: Action | None = None
    aim: Rank | None = None
    damage: int | None = None
    damage_type: DamageType | None = None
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
    blindsided: bool


def plan_attack(
    judge: Judge,
    attacker: Form | None,
    attack: Attack,
    defense: Defense = UNDEFENDED,
    armor: Armor = NO_ARMOR,
    target: Form | None = None,
) -> Plan:
    """`defense` and `armor` are the target's."""
    means, sheet = attack.means, attacker.sheet if attacker else None
    action = attack.action or (means.action if means else Action.BLUNT)
    harm = attack.damage_type or (means.effect.damage_type if means else None)
    if means:
        _note_means(judge, means, action)
    if attacker and attacker.phased and harm not in UNEARTHLY_HARM:
        raise RuleViolation(f"{called(attacker.sheet)} is phased, and can make no physical attack.", "using")
    unseen = target is not None and not target.sees(attacker)
    if means and means.effect.aim is Aim.SIGHT:
        return _by_sight(judge, attacker, attack, means, Blow(action, 0, harm=harm, means=means), armor, target)
    aim = attack.aim or _aim(judge, need(attacker, "attacker"), means, action)
    if (attack.blindsided or unseen) and defense != UNDEFENDED:
        judge.note("A target who is blindsided has no defense against this attack.")
        defense = UNDEFENDED
    areas = _run_up(attacker, attack, action)
    shift = (
        attack.shift
        + hindrance(judge, sheet)
        + _range_shift(judge, attacker, attack, action, aim)
        + dodge_shift(judge, defense, action)
        + _charge_shift(judge, areas)
        + sight_and_size_shift(judge, attacker, target)
        + talent_shift(judge, sheet, attack.talents, action, means.tool if means else None)
        + _bow_shift(judge, attacker, attack)
    )
    column = shift_rank(judge, aim, shift)
    bare_handed = action is Action.BLUNT and means is None
    blow = Blow(
        action,
        _damage(judge, attacker, attack, action, areas),
        sheet.abilities.strength if sheet else attack.strength,
        attack.armor_piercing,
        harm,
        means,
        through_armor=bare_handed and has_knack(judge, sheet, Knack.THROUGH_ARMOR),
    )
    armor = with_block(judge, armor, defense, action)
    attempt = line_up_against(judge, column.rank, action, defense, attack.karma)
    if attacker and attacker.powers and (luck := strongest(attacker.powers, Mode.LUCK)):
        judge.note("{} reads the higher die as the tens.", luck.used(judge).name)
        attempt = attempt._replace(lucky=True)
    name = means.title if means else action.label
    return Plan(name, column, attempt, blow, armor, areas > 0, attack.blindsided or unseen)


def _note_means(judge: Judge, means: Means, action: Action) -> None:
    if means.gear:
        judge.cite(WEAPONS, means.gear)
    else:
        judge.cite(POWERS, means.effect)
    if not means.only_lands:
        judge.note("{} attacks on the {} column.", means.name, action.label)


def _aim(judge: Judge, attacker: Form, means: Means | None, action: Action) -> Rank:
    aim = means.effect.aim if means and action is means.action else None
    if means and aim is Aim.POWER:
        return means.rank
    ability = aim.lower() if aim else usual_ability(judge, action)
    rank = attacker.sheet.score(ability, "attacker")
    judge.note("{}'s {} is {}.", attacker.sheet.name, ability, rank)
    return rank


def _by_sight(
    judge: Judge, attacker: Form | None, attack: Attack, means: Means, blow: Blow, armor: Armor, target: Form | None
) -> Plan:
    """It needs no roll to hit. Any shift is to its intensity."""
    if attacker and not attacker.sees(target) and not means.effect.area:
        raise RuleViolation(f"{called(attacker.sheet)} cannot see the target.", "target")
    for field, value in (("karma", attack.karma), ("talents", attack.talents), ("ability", attack.aim)):
        if value:
            raise InvalidInput(f"{means.title} takes no roll to hit, so this has nothing to change.", field)
    _range_shift(judge, attacker, attack, blow.action, means.rank)
    column = shift_rank(judge, means.rank, attack.shift + hindrance(judge, attacker.sheet if attacker else None))
    blow = blow._replace(damage=_damage(judge, attacker, attack, blow.action, 0), intensity=column.rank)
    blindsided = attack.blindsided or (target is not None and not target.sees(attacker))
    return Plan(means.title, column, Attempt(column.rank, automatic=True), blow, armor, False, blindsided)


def sight_and_size_shift(judge: Judge, attacker: Form | None, target: Form | None) -> int:
    shift = 0
    if target and not (attacker.sees(target) if attacker else not target.invisible):
        shift -= (columns := look_up(judge, POWER_RULES, "unseen-target"))
        judge.note("A target who cannot be seen gives -{}CS.", columns)
    if target and not target.sees(attacker):
        shift += (columns := look_up(judge, POWER_RULES, "unseen-attacker"))
        judge.note("A target who cannot see it coming gives +{}CS.", columns)
    # Two who have shrunk alike are the same size to each other.
    if size := (target.size if target else 0) - (min(attacker.size, 0) if attacker else 0):
        judge.note("Their sizes give {:+}CS.", size)
    return shift + size


def _bow_shift(judge: Judge, attacker: Form | None, attack: Attack) -> int:
    means = attack.means
    if not (attacker and means and means.gear and means.gear.kind is WeaponKind.BOW) or attack.talents:
        return 0
    if has_knack(judge, attacker.sheet, Knack.BOWS):
        return 0
    judge.note("A bow is -{}CS without the talent Bows.", columns := look_up(judge, COMBAT, "untrained-bow"))
    return -columns


def _run_up(attacker: Form | None, attack: Attack, action: Action) -> int:
    """The areas of a charge. One whose damage is stated, and not its run, is the caller's to work out."""
    plain_charge = action is Action.CHARGING and attacker and attack.damage is None and attack.means is None
    return attack.areas_moved or (1 if plain_charge else 0)


def _charge_shift(judge: Judge, areas: int) -> int:
    if not areas:
        return 0
    shift = min(areas, look_up(judge, COMBAT, "charge-most-columns"))
    judge.note("Charging through {} gives {:+}CS.", counted(areas, "area"), shift)
    return shift


def _range_shift(judge: Judge, attacker: Form | None, attack: Attack, action: Action, aim: Rank) -> int:
    means, distance = attack.means, attack.distance
    if distance is None:
        return 0
    strength = _strength(attacker, attack, "for the range of a throw") if is_thrown(means, action) else None
    shift = range_shift(judge, means, action, distance, aim, strength)
    if shift and means and attacker and ignores_range(judge, attacker.sheet, means):
        judge.note("A Marksman takes no penalty for range.")
        return 0
    return shift


def _damage(judge: Judge, attacker: Form | None, attack: Attack, action: Action, areas: int) -> int:
    means = attack.means
    if means and means.only_lands and means.effect.mode is not Mode.HEALTH:
        if attack.damage is not None:
            raise InvalidInput(f"{means.title} does no damage.", "damage")
        return 0
    if attack.damage is not None:
        damage = attack.damage
    elif means:
        damage = number_of(means.rank, "power") if means.damage is None else means.damage
        if means.gear and means.effect.kind is PowerKind.ATTACK and action is Action.BLUNT and attacker:
            strength = attacker.sheet.abilities.strength  # nobody hits more softly for holding a club
            damage = max(damage, (strength and strength.number) or 0)
    elif areas:
        field = "attacker.sheet.abilities.endurance" if attacker else "rank"
        endurance = need(attacker.sheet.abilities.endurance if attacker else attack.aim, field, "for a charge")
        number_of(endurance, field)
        return charge_damage(judge, endurance, armor_worn(judge, attacker) if attacker else attack.armor, areas)
    elif action is Action.BLUNT:
        strength = _strength(attacker, attack, "for blunt damage, unless `damage` is given")
        damage = number_of(strength, "attacker.sheet.abilities.strength" if attacker else "strength")
    else:
        detail = "Give the weapon's `damage`, the `power` or `weapon` that is used, or a charge's `areasMoved`."
        raise InvalidInput(detail, "damage")
    return damage + areas * look_up(judge, COMBAT, "charge-damage") if areas else damage


def charge_damage(judge: Judge, endurance: Rank, armor: Armor, areas: int) -> int:
    toughness = max(endurance.number or 0, (armor.body and armor.body.number) or 0)
    return toughness + areas * look_up(judge, COMBAT, "charge-damage")


def _strength(attacker: Form | None, attack: Attack, why: str) -> Rank:
    return attacker.sheet.score("strength", "attacker") if attacker else need(attack.strength, "strength", why)
