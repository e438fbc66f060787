"""The Talents that apply without being named."""

from collections.abc import Iterator
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.model import Shift
from featroll.core.tables import Table
from featroll.core.text import fold, listed
from featroll.mechanics.names import NamedRow, row_named
from featroll.mechanics.powers.model import WeaponKind
from featroll.systems.nth import GAME
from featroll.systems.nth.injury.harm import Wound
from featroll.systems.nth.powers.known import Known, powers_of
from featroll.systems.nth.powers.wording import AIMED, aiming_of
from featroll.systems.nth.ranks import RANKS, Rank, rank_of
from featroll.systems.nth.sheet import Aiming, Power, Sheet, Talent, TalentUse

ATTACK_AIMED_WITH = {
    Aiming.FIGHTING: TalentUse.CLOSE_ATTACK,
    Aiming.SHOOT: TalentUse.RANGED_ATTACK,
    Aiming.OBSERVE: TalentUse.SIGHT_ATTACK,
}
MANEUVERS = {use.lower().replace("_", "-"): use for use in TalentUse} | {"ranged-trip": TalentUse.TRIP}
"""The kind of FEAT that an action is, by its row in `usual-abilities`."""


class TalentRow(NamedRow):
    applies_to: list[TalentUse] = []
    shift: Shift | None = None  # for a Talent whose sheet states none
    weapons: list[WeaponKind] = []  # it helps attacks with these
    unarmed: bool = False  # of close attacks, it helps only bare blows
    initiative: Shift = 0
    jarring: Shift = 0  # ranks added to the intensity of a bare blow's Stun or Slam
    through_armor: bool = False  # a bare blow's Stun or Slam goes by its damage before armor


TALENT_NAMES = Table(GAME, "talent-names", TalentRow, open=True)


class Training(NamedTuple):
    """A Talent with all that it helps: kinds of FEAT, and the attacks with the powers and weapons of those names."""

    talent: Talent
    uses: tuple[TalentUse, ...]
    powers: tuple[str, ...] = ()
    row: TalentRow | None = None


def training_of(judge: Judge, sheet: Sheet) -> list[Training]:
    """What the sheet states comes before what the name suggests."""
    found = []
    aimed = [each for each in powers_of(judge, sheet).known if _is_aimed(each)] if sheet.talents else []
    for talent in sheet.talents:
        if talent.applies_to is not None:
            found += [Training(talent, tuple(talent.applies_to))] if talent.shift and talent.applies_to else []
            continue
        row: TalentRow | None = row_named(judge.house, TALENT_NAMES, talent.name)
        shifted = talent.but(shift=row.shift) if row and row.shift and talent.shift is None else talent
        named = (each for each in aimed if fold(each.power.name) == fold(talent.name) != "")
        of_its_kind = (each for each in aimed if row and each.effect.weapon in row.weapons)
        powers = tuple(dict.fromkeys(each.power.name for each in (*named, *of_its_kind))) if shifted.shift else ()
        uses = tuple(row.applies_to) if row and shifted.shift else ()
        if uses or powers or (row and (row.initiative or row.jarring or row.through_armor)):
            judge.cite(TALENT_NAMES, *filter(None, [row]))
            found.append(Training(shifted, uses, powers, row))
    return found


def _is_aimed(known: Known) -> bool:
    return known.effect.kind in AIMED and (known.power.aimed_with or aiming_of(known.effect)) is not Aiming.CUNNING


def talents_for(training: list[Training], use: TalentUse | None, power: Power | None = None) -> list[Talent]:
    """They add up, but for those with a kind of weapon, of which only the best counts."""
    helping: list[Talent] = []
    with_the_weapon: list[Talent] = []
    for each in training:
        if (power and power.name in each.powers) or (
            use in each.uses and not (power and each.row and each.row.unarmed)
        ):
            (with_the_weapon if each.row and each.row.weapons else helping).append(each.talent)
    return helping + sorted(with_the_weapon, key=lambda talent: talent.shift or 0)[-1:]


def jarring_of(training: list[Training], wound: Wound) -> Rank | None:
    """The intensity of the Stun or Slam from a bare blow, if a Talent makes it more than the damage taken."""
    rows = [each.row for each in training if each.row]
    pierces = any(row.through_armor for row in rows) and not wound.field_damage
    points, ranks = wound.dealt if pierces else wound.taken, max((row.jarring for row in rows), default=0)
    return RANKS.shift(rank_of(points), ranks) if points and (pierces or ranks) else None


def training_in_words(sheet: Sheet, training: list[Training]) -> Iterator[str]:
    for talent, uses, powers, row in training:
        helped = [*(use.label for use in uses), *(f"attacks with {power}" for power in powers)]
        gives = [f"is {talent.shift:+} to the rank for {listed(helped, 'and')}"] if helped else []
        gives += [f"is {row.initiative:+} to Initiative"] if row and row.initiative else []
        gives += ["makes a bare blow's Stun and Slam harder to resist"] if row and row.jarring else []
        gives += ["lets a bare blow Stun and Slam through armor"] if row and row.through_armor else []
        yield f"{sheet.name}'s Talent {talent.name} {listed(gives, 'and')}."
    used = [each.talent.name for each in training]
    if idle := [each.name for each in sheet.talents if each.name not in used]:
        yield (
            f"{sheet.name} gets nothing from {listed(idle)} unless an option's `input` names it. "
            "A Talent that has a `shift` and `appliesTo` applies by itself."
        )
