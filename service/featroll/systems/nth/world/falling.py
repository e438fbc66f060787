"""Falling, and catching hold on the way down."""

import math
from collections.abc import Mapping
from fractions import Fraction

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Positive
from featroll.core.operation import Input, Result, mutation
from featroll.core.tables import Row, Table, check_keys
from featroll.core.text import counted
from featroll.mechanics.participants import Participant
from featroll.mechanics.quantities import METERS_PER_YARD
from featroll.mechanics.unused import refuse_unused
from featroll.systems.nth import GAME
from featroll.systems.nth.characters import kept, own_might, sheet_of
from featroll.systems.nth.combat.blows import ramming_damage
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath, Consequences
from featroll.systems.nth.feats.attempt import name_of, told
from featroll.systems.nth.feats.inputs import ActionInput, able_actor
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.harm import Wound, stopped_by, wound_in_words
from featroll.systems.nth.injury.protection import Protection, deal_damage
from featroll.systems.nth.ranks import Rank, RankText
from featroll.systems.nth.sheet import Sheet
from featroll.systems.nth.status import note_states
from featroll.systems.nth.world.movement import Distance, rank_reaching
from featroll.systems.nth.world.solids import Solid, strength_of


class FallRow(Row):
    yards: Positive
    spans: Positive


def _check(rows: Mapping[str, FallRow]) -> None:
    check_keys(rows, (str(page + 1) for page in range(len(rows))))


FALLING = Table(GAME, "falling", FallRow, _check)


def _rate(judge: Judge, page: int) -> FallRow:
    return judge.read(FALLING, str(min(page, len(judge.rows(FALLING)))))


def _fallen(judge: Judge, pages: int) -> int:
    """Yards, after whole Pages."""
    listed = min(pages, len(judge.rows(FALLING)))
    rates = [_rate(judge, page + 1).yards for page in range(listed)]
    return sum(rates) + (pages - listed) * sum(rates[-1:])


def _pages_to_fall(judge: Judge, yards: Fraction) -> int:
    last = len(judge.rows(FALLING))
    early = next((page for page in range(1, last + 1) if yards <= _fallen(judge, page)), None)
    return early or last + math.ceil((yards - _fallen(judge, last)) / _rate(judge, last).yards)


def rate_after(judge: Judge, yards: Fraction) -> FallRow:
    """The speed of a fall as it reaches that depth."""
    return _rate(judge, _pages_to_fall(judge, yards))


def landing_damage(judge: Judge, might: Rank, rate: FallRow, ground: Rank, field: str = "might") -> tuple[int, int]:
    """A landing is a Ram against the ground. This gives its impact, and what the ground sends back."""
    impact = ramming_damage(judge, might, rate.spans, field)
    judge.note("{} ground sends back {} of it.", ground, stopped_by(ground, impact))
    return impact, stopped_by(ground, impact)


class FallInput(Protection, Solid, Input):
    """A fall. For the landing's damage too, give the ground's `material` or `strength`, and who falls."""

    distance: Distance | None = None
    """The height, with its unit."""
    pages: Positive | None = None
    """How long they fall, in place of `distance`."""
    character: CharacterInput[Sheet] | None = None
    """Who falls, in place of `might`."""
    might: RankText | None = None
    """Their Might, in place of a character."""


class FallResult(Consequences, Result):
    """A fall, and its landing."""

    pages: float
    """The Page in which it ends."""
    yards: float
    """Its height in yards."""
    meters: float
    """Its height in meters."""
    yards_per_page: int
    """The speed in that last Page."""
    catch_intensity: Rank
    """The intensity to catch hold of something in that Page."""
    impact: int | None
    """The damage of the landing, as a Ram against the ground. Null when no ground was given."""
    wound: Wound | None
    """What rebounds on whoever fell: the impact, up to the ground's strength."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"distance": "100 yards", "might": "Good", "material": "concrete"})
def fall(given: FallInput, judge: Judge) -> FallResult:
    """Work out how long a fall takes, how fast it gets, and what the landing does."""
    exactly_one(distance=given.distance, pages=given.pages)
    if given.distance and not given.distance.yards:
        raise InvalidInput("A fall must be from some height.", "distance")
    pages = _pages_to_fall(judge, given.distance.yards) if given.distance else need(given.pages, "pages")
    yards, rate = given.distance.yards if given.distance else _fallen(judge, pages), _rate(judge, pages)
    judge.note(
        "In Page {:,} they fall at {} yards a Page, which the book counts as {} Areas.", pages, rate.yards, rate.spans
    )
    catch_intensity = rank_reaching(judge, Fraction(rate.spans), "distance")
    sheet, after, impact, wound = sheet_of(judge, given.character), Aftermath(), None, None
    summary = f"{name_of(sheet)} falls {counted(float(yards), 'yard')} in {counted(pages, 'Page')}"
    note_states(judge, sheet)
    if ground := strength_of(judge, given):
        might = Participant.of(judge, given.character).bare_or_own("might", given.might, own_might(judge))
        impact, damage = landing_damage(judge, might, rate, ground, "character" if sheet else "might")
        wound, sheet = deal_damage(judge, after, Who.CHARACTER, sheet, damage, given)
        summary += f", and lands on {ground.name} ground for {wound_in_words(wound)}"
    else:
        unused = ("character", "might", *Protection.model_fields)
        refuse_unused(given, unused, "without the ground's `material` or `strength`")
    return FallResult(
        pages=float(pages),
        yards=float(yards),
        meters=float(yards * METERS_PER_YARD),
        yards_per_page=rate.yards,
        catch_intensity=catch_intensity,
        impact=impact,
        wound=wound,
        character=kept(judge, sheet),
        **after.fields(),
        **judge.report(f"{summary}."),
    )


class CatchHoldInput(ActionInput):
    """Someone falling past a handhold."""

    page: Positive
    """Which Page of the fall it is, from 1."""


class CatchHoldResult(ActionResult):
    """Whether a fall was halted."""

    caught: bool
    """Whether they have stopped falling."""


@mutation(example={"rank": "Remarkable", "page": 1, "rolls": [60]})
def catch_hold(given: CatchHoldInput, judge: Judge) -> CatchHoldResult:
    """Grab a ledge or flagpole to halt a fall, against the rank of its speed."""
    actor = able_actor(judge, given, "catch-hold")
    intensity = rank_reaching(judge, Fraction(_rate(judge, given.page).spans), "page")
    feat = actor.line_up(judge, intensity).roll(judge, "FEAT to catch hold")
    summary = told(
        name_of(actor.sheet), "grabs for a handhold", feat, "They catch hold" if feat.success else "They fall on"
    )
    report = Aftermath().report(judge, summary)
    return CatchHoldResult(caught=feat.success, feat=feat, character=kept(judge, actor.sheet), **report)
