"""How a call says what protects whoever is hit."""

from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Model, Name
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.follow_ups import note_injury
from featroll.systems.nth.injury.harm import Guard, Wound, hurt
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.powers import own_armor
from featroll.systems.nth.ranks import Rank, RankText
from featroll.systems.nth.sheet import Sheet, Track


class Protection(Model):
    armor: RankText | None = None
    """The armor or Body of whoever is hit, in place of their sheet's `armor` and Body Armor."""
    armor_power: Name | None = None
    """A power on their sheet that protects them, in place of `armor`."""
    divert: Count = 0
    """The most points of damage that they will take as a Minor Complication instead."""


def guard_of(judge: Judge, given: Protection, sheet: Sheet | None, who: Who, track: Track = Track.HEALTH) -> Guard:
    """Call it before the roll: it refuses what a hit would, so that an error never hangs on the dice."""
    at = who.lower()
    at_most_one(armor=given.armor, armorPower=given.armor_power)
    if given.armor_power:
        armor: Rank | None = need(sheet, at, "with `armorPower`").ability(given.armor_power, at, "armorPower")
    else:
        armor = given.armor or own_armor(judge, sheet, track)
    if sheet:
        sheet.score(SIDES[track].score, at)
    return Guard(armor, given.divert)


def deal_damage(
    judge: Judge,
    after: Aftermath,
    who: Who,
    sheet: Sheet | None,
    damage: int,
    given: Protection,
    track: Track = Track.HEALTH,
) -> tuple[Wound, Sheet | None]:
    """Hurt someone in a call, and add what follows to its result."""
    injury = hurt(judge, sheet, damage, guard_of(judge, given, sheet, who, track), track)
    note_injury(after, who, injury)
    return injury.wound, injury.sheet
