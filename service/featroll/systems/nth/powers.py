"""What a power does in a fight: as its sheet says, or else going by its name."""

from featroll.core.judge import Judge
from featroll.core.tables import Status, Table
from featroll.mechanics.armor import is_armor_name, is_force_field_name
from featroll.mechanics.names import NamedRow, row_named
from featroll.systems.nth import GAME
from featroll.systems.nth.ranks import Rank, RankText
from featroll.systems.nth.sheet import Aiming, Power, PowerUse, Sheet, Track, size


class PowerRow(NamedRow):
    use: PowerUse
    aimed_with: Aiming | None = None
    track: Track = Track.HEALTH
    held: bool = False
    catch_intensity: RankText | None = None

    @property
    def does_nothing(self) -> bool:
        return self.use is PowerUse.OTHER


POWER_NAMES = Table(GAME, "power-names", PowerRow, open=True)


def _row_for(judge: Judge, name: str) -> PowerRow | None:
    row: PowerRow | None = row_named(judge.house, POWER_NAMES, name)
    if row:
        return row
    if is_armor_name(name):
        return judge.rows(POWER_NAMES)["body armor"]
    return judge.rows(POWER_NAMES)["force field"] if is_force_field_name(name) else None


def _as(judge: Judge, power: Power, use: PowerUse) -> PowerRow | None:
    """How a power serves that `use`, if it does. What the sheet states comes before what the name suggests."""
    stated = power.use or (PowerUse.ATTACK if power.aimed_with else None)
    if stated not in (None, use):
        return None
    row = _row_for(judge, power.name)
    # Of a power whose aim is stated, the name can still say that it hurts the mind.
    if row and row.use is use and not (power.aimed_with and (power.track or row.track is Track.HEALTH)):
        judge.cite(POWER_NAMES, row)
        return row
    return _STATED[use] if stated else None


_STATED = {use: PowerRow(use=use, status=Status.PRINTED) for use in PowerUse}


def attack_row(judge: Judge, power: Power) -> PowerRow | None:
    """What fills in for an attack power's sheet, or None if the power is no attack."""
    return _as(judge, power, PowerUse.ATTACK)


def handling_of(judge: Judge, power: Power) -> tuple[bool, Rank | None]:
    """Whether an attack power is a weapon in the hand, and the intensity to Catch its shots, if they can be caught."""
    row = _row_for(judge, power.name)
    if row is None or not (row.held or row.catch_intensity):
        return bool(power.held), power.catch_intensity
    judge.cite(POWER_NAMES, row)
    return row.held if power.held is None else power.held, power.catch_intensity or row.catch_intensity


def is_armor(judge: Judge, power: Power) -> bool:
    return _as(judge, power, PowerUse.ARMOR) is not None


def own_armor(judge: Judge, sheet: Sheet | None, track: Track) -> Rank | None:
    """The best protection on a sheet. Armor and powers do not add up."""
    if sheet is None:
        return None
    best = sheet.armor if track is Track.HEALTH else None
    for power in sheet.powers:
        if (row := _as(judge, power, PowerUse.ARMOR)) and (power.track or row.track) is track:
            judge.note("{}'s {} is {} armor. Only their best armor counts.", sheet.name, power.name, power.rank)
            best = max(best or power.rank, power.rank, key=size)
    return best
