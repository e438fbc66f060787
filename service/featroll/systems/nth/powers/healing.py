"""Healing someone else with a power."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.operation import RollingInput, mutation
from featroll.mechanics.powers.model import Mode
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.scenes.words import Words
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, name_of, told
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.injury.harm import mended
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.powers.known import Known, powers_of
from featroll.systems.nth.ranks import TYPICAL
from featroll.systems.nth.sheet import Condition, Sheet, Track
from featroll.systems.nth.status import check_able, check_living


def healed_by(power: Known, patient: Sheet, feat: Feat) -> tuple[Sheet, int]:
    """The patient after a healer's FEAT, and the points that they were given."""
    if not feat.success:
        return patient, 0
    points = HIGHEST_NUMBER if power.rank.number is None else power.rank.number
    return mended(patient.with_conditions(lost=(Condition.DYING,)), points)


def healing_in_words(healer: Sheet, power: Known, patient: Sheet, feat: Feat, points: int) -> Words:
    outcome = f"It heals {points} damage" if feat.success else "It does not help"
    return told(name_of(healer), f"uses {power.power.name} on {name_of(patient)}", feat, outcome)


class HealOtherInput(Effort, RollingInput):
    """A healer, and their patient."""

    character: CharacterInput[Sheet]
    """The healer, who has a power such as Healing."""
    target: CharacterInput[Sheet]
    """The patient."""


class HealOtherResult(ActionResult):
    """What a healing power did."""

    healed: int
    """The points of Agony and Health that were healed."""
    target: Character[Sheet]
    """The patient afterward."""


_HEALER = {"name": "Tansy", "powers": [{"name": "Healing", "rank": "Great"}]}
_HURT = {"name": "Kestrel", "health": "20", "base": {"health": "80"}}


@mutation(example={"character": {"sheet": _HEALER}, "target": {"sheet": _HURT}, "rolls": [60]})
def heal_other(given: HealOtherInput, judge: Judge) -> HealOtherResult:
    """Use a healing power on someone else. Success gives its rank number in Health, and makes them stable."""
    healer, patient = judge.sheet(given.character), judge.sheet(given.target)
    check_able(healer, "character")
    check_living(patient, SIDES[Track.HEALTH], "target")
    patient.score("health", "target")
    if (power := powers_of(judge, healer).best(judge, Mode.OTHERS)) is None:
        raise RuleViolation(
            f'{healer.name} has no power that heals others. Give one `"actsAs": "Healing"`.', "character"
        )
    actor = with_effort(judge, given, power.rank, healer)
    feat = actor.line_up(judge, TYPICAL).roll(judge, "healing FEAT")
    patient, points = healed_by(power, patient, feat)
    return HealOtherResult(
        healed=points,
        feat=feat,
        character=judge.keep(actor.sheet or healer),
        target=judge.keep(patient),
        **Aftermath().report(judge, healing_in_words(healer, power, patient, feat, points)),
    )
