"""Power stunts: a Drama Point and a FEAT make a power work as another."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import RollingInput, mutation
from featroll.core.text import fold, nearest, one_line, quoted
from featroll.mechanics.powers.effects import Stunt
from featroll.mechanics.powers.sheets import PowerStunt
from featroll.scenes.words import Words
from featroll.systems.nth.drama.points import point_cost, with_drama_points
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, counts_as, name_of, told
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.universal import Color
from featroll.systems.nth.powers.known import Known, as_stunt, is_mastered, powers_of, stunts_of
from featroll.systems.nth.powers.table import POWERS, power_figure
from featroll.systems.nth.ranks import TYPICAL
from featroll.systems.nth.sheet import Power, Sheet
from featroll.systems.nth.status import check_able

_BEST_FIRST = (Color.RED, Color.YELLOW, Color.GREEN)


def colors_needed(judge: Judge, stunt: Stunt) -> tuple[Color, ...]:
    """The colors that bring a stunt off. It gets easier with practice."""
    steps = sum(stunt.tries >= power_figure(judge, key) for key in ("stunt-yellow-tries", "stunt-green-tries"))
    return _BEST_FIRST[: steps + 1]


def comes_off(judge: Judge, stunt: Stunt, feat: Feat) -> bool:
    return counts_as(feat) in colors_needed(judge, stunt)


def after_trying(judge: Judge, sheet: Sheet, n: int, stunt: Stunt) -> Sheet:
    """The sheet once it has paid for a stunt of power number `n`, and counted the try."""
    power, name = sheet.powers[n], fold(stunt.name)
    tried = (
        power.stunts
        if any(fold(each.name) == name for each in power.stunts)
        else [*power.stunts, PowerStunt(name=stunt.name)]
    )
    counted = [each.but(tries=each.tries + 1) if fold(each.name) == name else each for each in tried]
    powers = [*sheet.powers[:n], power.but(stunts=counted), *sheet.powers[n + 1 :]]
    return with_drama_points(judge, sheet.but(powers=powers), -point_cost(judge))


def stunt_in_words(judge: Judge, sheet: Sheet, power: Power, stunt: Stunt, feat: Feat) -> Words:
    does = f"tries the stunt {quoted(stunt.name)} with {one_line(power.name, 40)}"
    failed = f"It needed {colors_needed(judge, stunt)[-1].label}, and fails"
    return told(name_of(sheet), does, feat, "It works" if comes_off(judge, stunt, feat) else failed)


def stunt_named(judge: Judge, sheet: Sheet, power: Power, name: str) -> tuple[Stunt, Known]:
    stunts = stunts_of(judge, power)
    for number, stunt in enumerate(stunts):
        if fold(stunt.name) == fold(name):
            judge.cite(POWERS, stunt.effect)
            return stunt, as_stunt(sheet.powers.index(power), power, number, stunt)
    names = [stunt.name for stunt in stunts]
    detail = f"{power.name} has no stunt {quoted(name)}. One of your own goes in the power's `stunts`, with `actsAs`."
    raise InvalidInput(detail, "stunt", nearest(name, names) or names)


class PowerStuntInput(Effort, RollingInput):
    """A stunt to try."""

    character: CharacterInput[Sheet]
    """Who tries it."""
    power: Name
    """The power on their sheet."""
    stunt: Name
    """The stunt: one that `powers` lists for that power, or one on the sheet."""


class PowerStuntResult(ActionResult):
    """Whether a stunt came off."""

    works: bool
    """Whether it can be used for the rest of the Scene, as the `stunt` of an attack for one."""
    acts_as: str | None
    """The power that it works as."""
    tries: int
    """How often it has now been tried."""


@mutation(
    example={"character": {"sheet": Sheet.example}, "power": "Wind Control", "stunt": "Ride the wind", "rolls": [80]}
)
def power_stunt(given: PowerStuntInput, judge: Judge) -> PowerStuntResult:
    """Spend a Drama Point to try a power stunt. It needs Red at first, and gets easier with each try."""
    sheet = judge.sheet(given.character)
    check_able(sheet, "character")
    powers_of(judge, sheet)  # refuses an `actsAs` that is no power
    power = need(sheet.power(given.power, "power"), "power", "to be a power, not an attribute")
    stunt, _ = stunt_named(judge, sheet, power, given.stunt)
    mastered = is_mastered(judge, stunt)
    if mastered:
        judge.note("The stunt is mastered, so it costs nothing and cannot fail.")
    else:
        sheet = after_trying(judge, sheet, sheet.powers.index(power), stunt)
    actor = with_effort(judge, given, power.rank, sheet)
    feat = actor.line_up(judge, TYPICAL, Action.GENERAL, autohit=mastered).roll(judge, "stunt FEAT")
    return PowerStuntResult(
        works=comes_off(judge, stunt, feat),
        acts_as=stunt.effect.name,
        tries=stunt.tries + (not mastered),
        feat=feat,
        character=judge.keep(actor.sheet or sheet),
        **Aftermath().report(judge, stunt_in_words(judge, sheet, power, stunt, feat)),
    )
