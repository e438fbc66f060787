"""The fields that many operations share, and how each is resolved into a rank or an actor."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import RollingInput
from featroll.mechanics.participants import Participant
from featroll.systems.nth.characters import sheet_of
from featroll.systems.nth.feats.abilities import read_ability, usual_ability, with_powers
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.talents import MANEUVERS
from featroll.systems.nth.ranks import TYPICAL, Rank, RankText
from featroll.systems.nth.sheet import Condition, Sheet
from featroll.systems.nth.status import check_able, check_free
from featroll.systems.nth.world.intensities import named_intensity


class Ability(Model):
    """A rank, given bare or as a character's ability."""

    rank: RankText | None = None
    """The rank to use, in place of a character."""
    character: CharacterInput[Sheet] | None = None
    """The character who acts, in place of a rank."""
    ability: Name | None = None
    """Which of the character's ranks to use: an attribute, `resources`, or a power by name."""


class Against(Model):
    intensity: RankText | None = None
    """The rank to beat. With no intensity at all, the rules make it Typical."""
    intensity_name: Name | None = None
    """An entry in the catalog, such as `cobra venom`, in place of `intensity`."""


class ActionInput(Effort, Ability, RollingInput):
    """Someone who takes an action, and what they bring to its FEAT."""


def acting_rank(judge: Judge, given: Ability, usual: str | None = None) -> Rank:
    """`usual` is the ability that a character uses when the call names none."""
    if given.rank and not (given.character or given.ability):
        return given.rank

    def named(sheet: Sheet) -> Rank:
        return read_ability(judge, sheet, need(given.ability or usual, "ability", "with a character"))

    rank = Participant.of(judge, given.character).bare_or_own("rank", given.rank, named)
    at_most_one(rank=given.rank, ability=given.ability)
    return rank


def able_actor(judge: Judge, given: ActionInput, action: str | None = None) -> Actor:
    """The actor, who must be fit to act. `action` picks the ability when the call names none."""
    sheet = sheet_of(judge, given.character)
    check_able(sheet, "character")
    escaping = action == "escape"
    if not escaping:
        check_free(judge, sheet, "character", given.ability)
    usual = usual_ability(judge, action) if action and sheet and not given.ability else None
    rank, used = acting_rank(judge, given, usual), [Condition.PARTLY_HELD] * escaping
    if usual and sheet and action:
        rank = with_powers(judge, sheet, action, rank)
    return with_effort(judge, given, rank, sheet, used=used, use=MANEUVERS.get(action or ""))


def stated_intensity(judge: Judge, given: Against) -> Rank:
    if given.intensity_name:
        at_most_one(intensity=given.intensity, intensityName=given.intensity_name)
        return named_intensity(judge, given.intensity_name, "intensityName")
    if given.intensity is None:
        judge.note("No intensity is stated, so it is Typical.")
    return given.intensity or TYPICAL


def opposition(judge: Judge, given: Against, action: str, opponent: Sheet | None, at: str, ability: str | None) -> Rank:
    """The stated intensity, or else one of the opponent's ranks. `at` is the input that holds the opponent."""
    field = f"{at}Ability"
    at_most_one(intensity=given.intensity, intensityName=given.intensity_name, **{field: ability})
    if ability:
        need(opponent, at, f"with `{field}`")
    if opponent is None or given.intensity or given.intensity_name:
        return stated_intensity(judge, given)
    return read_ability(judge, opponent, ability or usual_ability(judge, f"{action}-against"), at, field)
