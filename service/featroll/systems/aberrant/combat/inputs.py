"""An attack's input, and how it becomes the values that the rules work on."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.mechanics.quantities import LengthText
from featroll.systems.aberrant.charts import (
    ATTACKS,
    AttackKind,
    AttackRow,
    BodyPart,
    Concealment,
    Range,
    Term,
)
from featroll.systems.aberrant.combat.declaration import (
    Attack,
    Attacker,
    Stance,
    Target,
    TargetState,
    check_declaration,
)
from featroll.systems.aberrant.combat.sides import attacker_from, target_from, term_name, usual_attack
from featroll.systems.aberrant.effort import EffortInput, effort_of
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.sheet import Amount, Dots, FireMode, Sheet, Weapon


class AttackOddsInput(EffortInput):
    """An attack on one target. Each side is bare values or a character."""

    kind: AttackKind | None = None
    """How the attack is made. Without it, an `attacker` uses the `weapon` as it is meant to be used, or else brawls."""
    attacker: CharacterInput[Sheet] | None = None
    """Who attacks, in place of `attribute`, `skill`, the Mega-Attributes and `quickDraw`."""
    attribute: Dots | None = None
    """Strength for a blow; Dexterity for a shot or a touch. Thrown attacks use a Mega-Attribute instead."""
    skill: Dots | None = None
    """Brawl, Weaponry, Firearms or Athletics, by the kind of attack."""
    mega_strength: Dots | None = None
    """Dots of Mega-Strength: three automatic successes each for a blow, a die each for a heavy throw."""
    mega_dexterity: Dots | None = None
    """Dots of Mega-Dexterity: each cancels a point of a shot's specified-target penalty, or is a die for a throw."""
    use_dexterity: bool | None = None
    """Whether `attacker` brawls with Dexterity in place of Strength. Without it, they use the better one."""
    object_size: Dots | None = None
    """The Size of a heavy thrown object."""

    weapon: Name | None = None
    """A weapon on the attacker's sheet, in place of `armorPiercing`, `durability` and `ammo`."""
    armor_piercing: Dots | None = None
    """The points of armor that the attack ignores."""
    durability: Dots | None = None
    """The weapon's durability, in an armed attack."""
    ammo: Amount | None = None
    """The bullets in the firearm."""
    drawing: bool = False
    """Whether the weapon is drawn this turn, which leaves no action to attack with, except by a Merit."""
    quick_draw: bool = False
    """Whether the attacker has that Merit."""

    target: CharacterInput[Sheet] | None = None
    """Who is attacked, in place of `defense` and `armor`."""
    defense: Dots | None = None
    """The target's Defense. None if left out."""
    armor: Dots | None = None
    """The target's armor. None if left out."""
    earlier_attackers: Dots = 0
    """How many have already attacked the target this turn. Each lowers Defense by one."""
    dodge: bool = False
    """Whether the target dodges, which doubles Defense."""
    target_willpower: bool = False
    """Whether the target spends a Willpower point for two more Defense."""
    target_state: TargetState | None = None
    """What has cost the target their Defense."""
    prone: bool = False
    """Whether the target is prone: +2 at close-combat distance, -2 from farther off."""
    concealment: Concealment | None = None
    """How well the target is hidden."""

    range: Range | None = None
    """The range band. Without it, a blow is CLOSE and anything else SHORT."""
    distance: LengthText | None = None
    """How far a heavy throw must go, with its unit, in place of `range`."""
    aiming: Dots = 0
    """The turns spent aiming a ranged attack: a die each, three at most."""
    all_out: bool = False
    """Whether a brawl or armed attack is all-out: two more dice, and the attacker loses their Defense."""
    offhand: bool = False
    """Whether the attack is made with the off hand."""
    specified_target: BodyPart | None = None
    """The part of the body aimed at."""
    fire_mode: FireMode | None = None
    """Autofire or burst fire. Without it, a firearm fires one shot."""
    targets: Annotated[int, Field(ge=1, le=100)] = 1
    """How many targets the autofire covers. Make one call for each."""
    attacker_concealment: Concealment | None = None
    """How well hidden the attacker is, when firing from concealment."""
    combatants_avoided: Dots = 0
    """How many people a shot into close combat must miss."""
    touch: bool = False
    """Whether a brawl or armed attack only has to touch. It uses Dexterity and does no damage."""
    armor_applies: bool | None = None
    """Whether armor counts against a touch. Needed when the target has any."""


def declared(judge: Judge, given: AttackOddsInput, attacker: Nova) -> tuple[Attack, Stance]:
    """Refuse what the rules forbid, and then any input that would count for nothing."""
    at_most_one(range=given.range, distance=given.distance)
    if attacker.sheet:
        usual = usual_attack(attacker.sheet, attacker.weapon(given.weapon) if given.weapon else None, given.kind)
    else:
        usual = Attack(need(given.kind, "kind", "without an `attacker`"))
    attack = Attack(
        kind=usual.kind,
        effort=effort_of(given),
        use_dexterity=usual.use_dexterity if given.use_dexterity is None else given.use_dexterity,
        all_out=given.all_out,
        offhand=given.offhand,
        touch=given.touch,
        armor_applies=given.armor_applies,
        specified_target=given.specified_target,
        aiming=given.aiming,
        range=given.range,
        feet=given.distance.feet if given.distance else None,
        object_size=given.object_size,
        fire_mode=given.fire_mode,
        targets=given.targets,
        attacker_concealment=given.attacker_concealment,
        combatants_avoided=given.combatants_avoided,
    )
    stance = Stance(
        earlier_attackers=given.earlier_attackers,
        dodge=given.dodge,
        willpower=given.target_willpower,
        state=given.target_state,
        prone=given.prone,
        concealment=given.concealment,
    )
    check_declaration(attack, stance)
    for value, counts, field, use in _conditional(given, attack.kind, judge.read(ATTACKS, attack.kind)):
        if value is not None and not counts:
            raise InvalidInput(f"`{field}` counts for nothing here: it is for {use}.", field)
    return attack, stance


def _conditional(given: AttackOddsInput, kind: AttackKind, row: AttackRow) -> Iterator[tuple[object, object, str, str]]:
    heavy, blow = kind is AttackKind.HEAVY_THROWN, not given.touch
    strong = Term.MEGA_STRENGTH in row.pool or heavy or (row.successes_per_mega_strength and blow)
    deft = Term.MEGA_DEXTERITY in row.pool or row.mega_dexterity_aims
    # Zero dots are no dots, whatever the attack.
    yield given.mega_strength or None, strong, "megaStrength", "blows and heavy throws"
    yield given.mega_dexterity or None, deft, "megaDexterity", "shots and throws"
    yield given.attribute, Term.ATTRIBUTE in row.pool, "attribute", "attacks that roll no Mega-Attribute"
    yield given.skill, Term.SKILL in row.pool, "skill", "attacks that roll a Skill"
    yield given.object_size, heavy or Term.OBJECT_SIZE in row.pool, "objectSize", "heavy throws"
    yield given.distance, heavy, "distance", "heavy throws, whose bands are known. Give `range`"
    yield given.durability, kind is AttackKind.ARMED and blow, "durability", "armed blows"
    yield given.ammo, kind is AttackKind.FIREARM, "ammo", "firearms"
    yield given.armor_applies, given.touch, "armorApplies", "a touch"
    yield given.use_dexterity or None, given.attacker, "useDexterity", "an `attacker`. Give Dexterity as `attribute`"
    yield given.weapon, given.attacker, "weapon", "a weapon on the sheet of an `attacker`"


def participants(judge: Judge, given: AttackOddsInput) -> tuple[Nova, Nova]:
    attacker, target = Nova.of(judge, given.attacker, "attacker"), Nova.of(judge, given.target, "target")
    attacker.refuse_beside_sheet(
        attribute=given.attribute,
        skill=given.skill,
        megaStrength=given.mega_strength,
        megaDexterity=given.mega_dexterity,
        quickDraw=given.quick_draw or None,
    )
    target.refuse_beside_sheet(defense=given.defense, armor=given.armor)
    return attacker, target


def attacker_of(judge: Judge, given: AttackOddsInput, attack: Attack, nova: Nova) -> Attacker:
    weapon = _weapon(judge, given, nova)
    if nova.sheet:
        return attacker_from(judge, nova, attack, weapon)
    bare = {
        Term.ATTRIBUTE: ("attribute", given.attribute),
        Term.SKILL: ("skill", given.skill),
        Term.MEGA_STRENGTH: ("megaStrength", given.mega_strength),
        Term.MEGA_DEXTERITY: ("megaDexterity", given.mega_dexterity),
        Term.OBJECT_SIZE: ("objectSize", given.object_size),
    }
    traits = []
    for term in judge.read(ATTACKS, attack.kind).pool:
        field, dots = bare[term]
        traits.append((term_name(term, attack.kind), need(dots, field, "for this attack's pool")))
    return Attacker(tuple(traits), weapon, given.mega_strength or 0, given.mega_dexterity or 0)


def target_of(judge: Judge, given: AttackOddsInput, attack: Attack, stance: Stance, nova: Nova) -> Target:
    return target_from(judge, nova, attack, stance) if nova.sheet else Target(given.defense or 0, given.armor or 0)


def _weapon(judge: Judge, given: AttackOddsInput, nova: Nova) -> Weapon:
    if given.drawing:
        if not (nova.sheet.quick_draw if nova.sheet else given.quick_draw):
            raise RuleViolation("Without a Merit, drawing a weapon takes the turn's action.", "drawing")
        judge.note("A Merit draws the weapon without using an action.")
    if given.weapon:
        at_most_one(weapon=given.weapon, armorPiercing=given.armor_piercing)
        at_most_one(weapon=given.weapon, durability=given.durability)
        at_most_one(weapon=given.weapon, ammo=given.ammo)
        weapon = nova.weapon(given.weapon)
        if weapon.kind and given.kind and weapon.kind.name != given.kind.name:
            judge.note("{} is listed as {}. This attack is {}, as the call says.", weapon.name, weapon.kind, given.kind)
        return weapon
    # With no sheet to say otherwise, asking for a full clip vouches for the weapon.
    piercing = given.armor_piercing or 0
    return Weapon(name="Weapon", armor_piercing=piercing, durability=given.durability, ammo=given.ammo, full_clip=True)
