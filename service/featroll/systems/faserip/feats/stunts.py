"""Power stunts: trying a power in a new way, for Karma."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Name, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted, fold, nearest, one_line, quoted
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.effects import Stunt
from featroll.mechanics.powers.sheets import PowerStunt
from featroll.systems.faserip.feats.acting import shift_rank, whose
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.karma import pay_karma
from featroll.systems.faserip.feats.reports import Feat, feat_fields, feat_in_words
from featroll.systems.faserip.feats.universal import Color, read_column
from featroll.systems.faserip.figures import POWER_RULES
from featroll.systems.faserip.known_powers import as_stunt, is_mastered
from featroll.systems.faserip.powers import stunts_of
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Power, Sheet
from featroll.systems.faserip.status import check_can_act, hindrance

_MOST_STUNTS = 30


def stunt_called(judge: Judge, power: Power, name: str) -> Stunt:
    stunts = stunts_of(judge, power)
    if found := next((each for each in stunts if fold(each.name) == fold(name)), None):
        return found
    names = [each.name for each in stunts]
    detail = f"{quoted(power.name)} has no stunt called {quoted(name)}. Add one of your own to the power's `stunts`."
    raise InvalidInput(detail, "stunt", nearest(name, names) or names[:5])


def stunt_cost(judge: Judge) -> int:
    return look_up(judge, POWER_RULES, "stunt-karma")


def line_up_stunt(judge: Judge, rank: Rank, stunt: Stunt) -> Attempt:
    """The FEAT on the power's rank, which gets easier with each try."""
    if is_mastered(judge, stunt):
        judge.note("It is mastered, and takes no roll and no Karma.")
        return Attempt(rank, automatic=True)
    steps = ((Color.GREEN, "tries-for-green"), (Color.YELLOW, "tries-for-yellow"))
    needed = next((color for color, key in steps if stunt.tries >= look_up(judge, POWER_RULES, key)), Color.RED)
    judge.note("After {}, it needs {}.", counted(stunt.tries, "earlier try", "earlier tries"), needed.label)
    return Attempt(rank, None, needed, read_column(judge, rank))


def after_try(judge: Judge, sheet: Sheet, power: Power, stunt: Stunt) -> Sheet:
    """The sheet with the Karma paid and the try counted, whatever came of it."""
    tried = [each.but(tries=stunt.tries + 1) if fold(each.name) == fold(stunt.name) else each for each in power.stunts]
    if tried == power.stunts and len(tried) < _MOST_STUNTS:
        tried.append(PowerStunt(name=stunt.name, tries=1))
    powers = [each.but(stunts=tried) if each == power else each for each in sheet.powers]
    return pay_karma(sheet, stunt_cost(judge)).but(powers=powers)


class PowerStuntInput(RollingInput):
    """Who tries which stunt."""

    character: CharacterInput[Sheet]
    """The one who tries it."""
    power: Name
    """The power on their sheet."""
    stunt: Name
    """One of the stunts that `powers` lists for it, or one in that power's own `stunts`."""
    column_shift: Shift = 0
    """Columns added to the power's rank for the FEAT."""


class PowerStuntResult(Feat, RolledResult):
    """How a stunt turned out. If it is an attack, make it with `attack`, and give the same `power` and `stunt`."""

    acts_as: str | None
    """The power that the stunt works as."""
    works_at: Rank
    """The rank that it works at."""
    cost: int
    """The Karma that the try cost."""
    character: Character[Sheet]
    """The character afterward, with the Karma paid and the try counted."""


_EXAMPLE = {"character": {"sheet": Sheet.example | {"karma": 150}}, "power": "Fire Generation", "stunt": "Fiery flight"}


@mutation(example=_EXAMPLE | {"rolls": [95]})
def power_stunt(given: PowerStuntInput, judge: Judge) -> PowerStuntResult:
    """Spend Karma to try a power in a new way. The FEAT gets easier with each try, until the stunt is mastered."""
    sheet = judge.sheet(given.character)
    rank = sheet.ability(given.power, field="power")
    power = need(sheet.power(given.power), "power", "as the name of a power")
    stunt = stunt_called(judge, power, given.stunt)
    check_can_act(sheet)
    cost = 0 if is_mastered(judge, stunt) else stunt_cost(judge)
    if cost and cost > (held := sheet.points("karma")):
        raise RuleViolation(f"A try costs {cost:,} Karma, and the sheet has {held:,}.", "character")
    column = shift_rank(judge, rank, given.column_shift + hindrance(judge, sheet))
    feat = line_up_stunt(judge, column.rank, stunt).roll(judge, "stunt")
    summary = f"{whose(sheet, 'stunt')} {one_line(stunt.name, 40)} at {column}: {feat_in_words(feat)}"
    return PowerStuntResult(
        **feat_fields(feat),
        acts_as=stunt.effect.name,
        works_at=as_stunt(power, rank, stunt).used(judge).rank,
        cost=cost,
        character=judge.keep(sheet if feat.attempt.automatic else after_try(judge, sheet, power, stunt)),
        **judge.report_roll(f"{summary}, for {cost} Karma." if cost else f"{summary}."),
    )
