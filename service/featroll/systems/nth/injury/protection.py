"""What protects whoever is hit: their sheet, or what a call says."""

from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Model, Name
from featroll.mechanics.powers.model import Mode, PowerKind
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.follow_ups import note_injury
from featroll.systems.nth.injury.harm import Guard, Harm, Wound, hurt
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.powers.known import Known, Powers, powers_of
from featroll.systems.nth.powers.table import POWERS
from featroll.systems.nth.powers.wording import track_of
from featroll.systems.nth.ranks import RANKS, RankText
from featroll.systems.nth.sheet import Sheet, Track, size


class Protection(Model):
    armor: RankText | None = None
    """The armor or Body of whoever is hit, in place of their sheet's `armor`, Body Armor and force field."""
    armor_power: Name | None = None
    """A power on their sheet that protects them, in place of `armor`."""
    divert: Count = 0
    """The most points of damage that they will take as a Minor Complication instead."""
    field_damage: Count = 0
    """The damage that has struck their force field earlier in this Page. One that is past its rank number is off."""
    phased: bool = False
    """Whether they are phased, so that only mental and magic harm touches them."""


PLAIN_HARM = Harm()
UNTOUCHABLE = Guard(resistance=RANKS.parse("Beyond"))


def own_guard(judge: Judge, sheet: Sheet, powers: Powers, harm: Harm) -> Guard:
    """The best of each kind of protection on a sheet, against that harm. Two of one kind do not add up."""
    best: dict[PowerKind, Known] = {}
    for each in powers.of_kind(PowerKind.ARMOR, PowerKind.FIELD, PowerKind.RESISTANCE, PowerKind.ABSORPTION):
        if _protects(each, harm):
            judge.cite(POWERS, each.effect)
            judge.note("{}'s {} protects them, at {}.", sheet.name, each.power.name, each.rank)
            # Nothing breaches a field that is Beyond, nor one about the mind.
            is_armor = each.effect.kind is PowerKind.FIELD and (harm.track is Track.SANITY or not each.rank.number)
            kind = PowerKind.ARMOR if is_armor else each.effect.kind
            best[kind] = max(best.get(kind, each), each, key=lambda known: size(known.rank))
    worn = sheet.armor if harm.track is Track.HEALTH else None
    if not best:
        return Guard(worn)
    ranks = {kind: each.rank for kind, each in best.items()}
    return Guard(
        armor=max(filter(None, (worn, ranks.get(PowerKind.ARMOR))), key=size, default=None),
        resistance=ranks.get(PowerKind.RESISTANCE),
        absorption=ranks.get(PowerKind.ABSORPTION),
        reflects=PowerKind.ABSORPTION in best and best[PowerKind.ABSORPTION].effect.mode is Mode.REFLECTING,
        field=ranks[PowerKind.FIELD].number if PowerKind.FIELD in ranks else None,
    )


def _protects(known: Known, harm: Harm) -> bool:
    effect = known.effect
    if effect.kind in (PowerKind.ARMOR, PowerKind.FIELD):
        if (known.power.track or track_of(effect)) is not harm.track:
            return False
        if not effect.stops or harm.track is Track.SANITY:
            return True
    return effect.stops_harm(harm.type, is_energy=harm.is_energy)


def strained(guard: Guard, damage: int) -> Guard:
    """A guard whose field has already been struck by that much in this Page."""
    if guard.field is None or not damage:
        return guard
    return guard._replace(field=guard.field - damage if damage <= guard.field else None)


def guard_of(judge: Judge, given: Protection, sheet: Sheet | None, who: Who, harm: Harm = PLAIN_HARM) -> Guard:
    """Call it before the roll: it refuses what a hit would, so that an error never hangs on the dice."""
    at = who.lower()
    at_most_one(armor=given.armor, armorPower=given.armor_power)
    guard = own_guard(judge, sheet, powers_of(judge, sheet, at), harm) if sheet else Guard()
    if given.armor_power:
        armor = need(sheet, at, "with `armorPower`").ability(given.armor_power, at, "armorPower")
        guard = guard._replace(armor=armor, field=None)
    elif given.armor:
        guard = guard._replace(armor=given.armor, field=None)
    if given.field_damage and guard.field is None:
        judge.note("There is no force field, so `fieldDamage` is not used.")
    if sheet:
        sheet.score(SIDES[harm.track].score, at)
    if given.phased:
        judge.note("They are phased, and this harm {}.", "passes through" if harm.passes_through else "still tells")
    if given.phased and harm.passes_through:
        return UNTOUCHABLE
    return strained(guard, given.field_damage)._replace(divert=given.divert)


def deal_damage(
    judge: Judge,
    after: Aftermath,
    who: Who,
    sheet: Sheet | None,
    damage: int,
    given: Protection,
    harm: Harm = PLAIN_HARM,
) -> tuple[Wound, Sheet | None]:
    """Hurt someone in a call, and add what follows to its result."""
    injury = hurt(judge, sheet, damage, guard_of(judge, given, sheet, who, harm), harm.track)
    note_injury(after, who, injury)
    return injury.wound, injury.sheet
