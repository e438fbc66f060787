"""The operation that takes damage from any source."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Model, Name
from featroll.core.operation import Input, Result, mutation
from featroll.mechanics.participants import Participant
from featroll.mechanics.powers.damage import DamageTypeText
from featroll.mechanics.powers.model import PowerKind
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequences
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.follow_up import Who
from featroll.systems.faserip.form import Form, form_of
from featroll.systems.faserip.injury.armor import NO_ARMOR, Armor, armor_worn, guard_against
from featroll.systems.faserip.injury.body import full_health
from featroll.systems.faserip.injury.follow_ups import note_wound
from featroll.systems.faserip.injury.reports import Wound, wound_fields, wound_in_words
from featroll.systems.faserip.injury.wounds import after_wound, take_damage
from featroll.systems.faserip.powers import effect_of
from featroll.systems.faserip.ranks import RankText, number_of
from featroll.systems.faserip.sheet import Points, Sheet
from featroll.systems.faserip.status import called, check_alive, note_conditions


class Protection(Model):
    health: Points | None = None
    """The Health of the one who is hit, in place of a character."""
    armor: RankText | None = None
    """Their Body Armor, as a rank or its number. It replaces any Body Armor or Force Field on their sheet."""
    armor_power: Name | None = None
    """The power on their sheet that protects them, in place of `armor` or Body Armor."""
    armor_piercing: Count = 0
    """Points of that armor which do not count against this damage. They replace any smaller weakness to energy."""
    damage_type: DamageTypeText | None = None
    """What the harm is made of, such as fire, for resistances and Absorption. Without it, a power's own."""
    field_damage: Count = 0
    """The damage that their force field has already met this round. More than its number in all breaches it."""


def armor_of(judge: Judge, victim: Participant[Sheet], given: Protection, form: Form | None) -> Armor:
    """What the call states takes the place of their armor and their field, but not of their resistances."""
    at_most_one(armor=given.armor, armorPower=given.armor_power)
    worn = armor_worn(judge, form) if form else NO_ARMOR
    bare = worn._replace(body=None, field=None)
    if given.armor_power:
        sheet = need(victim.sheet, victim.at, "to name a power")
        rank, power = sheet.ability(given.armor_power, victim.at, "armorPower"), sheet.power(given.armor_power)
        effect = power and effect_of(judge, power)
        if effect and effect.kind is PowerKind.FIELD:
            return bare._replace(field=rank)
        bare = bare._replace(wards=tuple(each for each in bare.wards if not power or each.name != power.name))
        return bare._replace(body=rank) if effect and effect.kind is PowerKind.ARMOR else bare._replace(other=rank)
    return bare._replace(body=given.armor) if given.armor else worn


def health_of(victim: Participant[Sheet], given: Protection) -> tuple[int | None, int | None]:
    """Their Health now, and when unhurt."""
    sheet = victim.sheet
    return (sheet.points("health", victim.at), full_health(sheet)) if sheet else (given.health, None)


class DamageInput(Protection, Input):
    """Damage from any source, and who takes it."""

    damage: Count | None = None
    """The points of damage, before armor."""
    rank: RankText | None = None
    """The rank of what does the damage, in place of `damage`. It deals its number."""
    cause: Action | None = None
    """The kind of attack that it is like. ENERGY is harder on Body Armor, and EDGED is deadlier at 0 Health."""
    character: CharacterInput[Sheet] | None = None
    """The one who is hit, in place of `health`."""


class DamageResult(Wound, Consequences, Result):
    """What the damage did."""

    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"damage": 50, "character": {"sheet": Sheet.example}})
def damage(given: DamageInput, judge: Judge) -> DamageResult:
    """Take damage, less armor, off Health."""
    exactly_one(damage=given.damage, rank=given.rank)
    victim = Participant.of(judge, given.character)
    victim.refuse_beside_sheet(health=given.health)
    check_alive(victim.sheet)
    note_conditions(judge, victim.sheet)
    dealt = number_of(given.rank, "rank") if given.rank else need(given.damage, "damage")
    armor = armor_of(judge, victim, given, form_of(judge, victim.sheet) if victim.sheet else None)
    guard = guard_against(judge, armor, given.cause, given.damage_type, given.armor_piercing)
    wound = take_damage(judge, dealt, guard, *health_of(victim, given), given.field_damage)
    sheet, after = victim.sheet and after_wound(judge, victim.sheet, wound), Aftermath()
    note_wound(judge, after, Who.CHARACTER, wound, given.cause, sheet)
    return DamageResult(
        **wound_fields(wound),
        **after.fields(),
        character=judge.keep(sheet) if sheet else None,
        **judge.report(f"{f'{called(sheet)} takes ' if sheet else ''}{wound_in_words(wound)}."),
    )
