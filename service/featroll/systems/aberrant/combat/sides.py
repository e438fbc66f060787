"""What each side of an attack takes from a character's sheet."""

from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.systems.aberrant.charts import ATTACKS, AttackKind, Term
from featroll.systems.aberrant.combat.declaration import Attack, Attacker, Stance, Target
from featroll.systems.aberrant.combat.defense import why_no_defense
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.sheet import Sheet, Weapon

_SKILLS = {AttackKind.BRAWL: "Brawl", AttackKind.ARMED: "Weaponry", AttackKind.FIREARM: "Firearms"}
_NAMES = {
    Term.ATTRIBUTE: "Attribute",
    Term.MEGA_STRENGTH: "Mega-Strength",
    Term.MEGA_DEXTERITY: "Mega-Dexterity",
    Term.OBJECT_SIZE: "The object's Size",
}


def term_name(term: Term, kind: AttackKind) -> str:
    return _SKILLS.get(kind, "Athletics") if term is Term.SKILL else _NAMES[term]


def _trait(term: Term, nova: Nova, attack: Attack) -> tuple[str, int]:
    name = term_name(term, attack.kind)
    match term:
        case Term.ATTRIBUTE:
            deft = attack.touch or attack.use_dexterity or attack.kind in (AttackKind.FIREARM, AttackKind.THROWN)
            name = "Dexterity" if deft else "Strength"
            return name, nova.attribute(name.lower())
        case Term.SKILL:
            return name, nova.skill(name)
        case Term.MEGA_STRENGTH:
            return name, nova.mega("strength")
        case Term.MEGA_DEXTERITY:
            return name, nova.mega("dexterity")
        case Term.OBJECT_SIZE:
            return name, need(attack.object_size, "objectSize")


def usual_attack(sheet: Sheet, weapon: Weapon | None, kind: AttackKind | None = None) -> Attack:
    """How someone attacks when no more is said: as the weapon is used, or in a brawl with their better Attribute."""
    kind = kind or (AttackKind[weapon.usual_kind] if weapon else AttackKind.BRAWL)
    strength, dexterity = sheet.attributes.strength, sheet.attributes.dexterity
    is_defter = dexterity is not None and (strength is None or dexterity > strength)
    return Attack(kind, use_dexterity=kind is AttackKind.BRAWL and is_defter)


def attacker_from(judge: Judge, nova: Nova, attack: Attack, weapon: Weapon) -> Attacker:
    traits = tuple(_trait(term, nova, attack) for term in judge.read(ATTACKS, attack.kind).pool)
    return Attacker(traits, weapon, nova.mega("strength"), nova.mega("dexterity"), nova.wounds)


def target_from(judge: Judge, nova: Nova, attack: Attack, stance: Stance) -> Target:
    """A sheet needs Dexterity and Wits only when its Defense applies."""
    armor = need(nova.sheet, nova.at).armor
    if why_no_defense(judge, attack, stance):
        return Target(armor=armor)
    judge.note("The target's Defense is the lower of Dexterity and Wits, {}.", nova.defense)
    return Target(nova.defense, armor)


def with_weapon(sheet: Sheet, before: Weapon, after: Weapon) -> Sheet:
    """The sheet once one of its weapons has been worn or fired."""
    return (
        sheet if after is before else sheet.but(weapons=[after if each is before else each for each in sheet.weapons])
    )
