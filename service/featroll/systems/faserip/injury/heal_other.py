"""Healing someone else with a power."""

from typing import NamedTuple

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.mechanics.powers.model import Mode
from featroll.systems.faserip.feats.attempt import FeatRoll, line_up
from featroll.systems.faserip.feats.karma import pay_karma
from featroll.systems.faserip.feats.reports import Feat, feat_report, roll_in_words
from featroll.systems.faserip.injury.body import Body, body_of, with_body
from featroll.systems.faserip.known_powers import KnownPower, known_powers, strongest
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import called, check_alive, check_can_act


class Cure(NamedTuple):
    patient: Body
    healed: int
    karma_spent: int


def healing_within(power: KnownPower, patient: Body) -> int:
    return max(min(power.points, (patient.full_health or 0) - (patient.health or 0)), 0)


def cure(judge: Judge, power: KnownPower, feat: FeatRoll, karma: int, patient: Body) -> Cure:
    """After a failed FEAT each point costs one of the healer's `karma`. Someone at 0 Health wakes, unless dying."""
    points = healing_within(power.used(judge), patient)
    if not feat.success:
        points = min(points, karma)
        judge.note("The FEAT failed, so the healer pays a point of Karma for each of Health.")
    after = patient.healed_by(points)
    if points and patient.health == 0:
        after = after._replace(rest=after.rest.but(knocked_out=after.is_hurt))
        after = after if after.rest.until_waking else after.now(no_longer=(Condition.UNCONSCIOUS,))
    return Cure(after, points, 0 if feat.success else points)


class HealOtherInput(RollingInput):
    """Who heals whom."""

    character: CharacterInput[Sheet]
    """The healer, who has the power Healing."""
    target: CharacterInput[Sheet]
    """The one who is hurt. The book allows it once a day for each."""


class HealOtherResult(RolledResult):
    """What a healing power did."""

    feat: Feat
    """The healer's Endurance FEAT."""
    healed: int
    """The Health that came back."""
    karma_spent: int
    """The Karma that it cost the healer, after a failed FEAT."""
    character: Character[Sheet]
    """The healer afterward."""
    target: Character[Sheet]
    """The patient afterward."""


_HEALER = {"name": "Sister Sorrel", "abilities": {"endurance": "Good"}, "powers": [{"name": "Healing", "rank": "Rm"}]}
_HURT = Sheet.example | {"health": 20, "base": {"health": 140}}


@mutation(example={"character": {"sheet": _HEALER}, "target": {"sheet": _HURT}, "rolls": [60]})
def heal_other(given: HealOtherInput, judge: Judge) -> HealOtherResult:
    """Give someone up to a healing power's number in Health, on the healer's Endurance FEAT."""
    healer, patient = judge.sheet(given.character), judge.sheet(given.target)
    check_can_act(healer)
    check_alive(patient, "target")
    patient.points("health", "target")
    power = strongest(known_powers(judge, healer), Mode.OTHERS)
    if power is None:
        raise RuleViolation(f"{called(healer)} has no power with a rank that heals others.", "character")
    if not healing_within(power, body_of(patient)):
        raise RuleViolation(f"{called(patient)} has no Health for it to heal.", "target")
    feat = line_up(judge, healer.score("endurance")).roll(judge, "Endurance FEAT")
    karma = healer.abilities.total("karma") if healer.karma is None else healer.karma
    body, healed, spent = cure(judge, power, feat, karma or 0, body_of(patient))
    cost = f", for {spent} Karma" if spent else ""
    return HealOtherResult(
        feat=feat_report(feat),
        healed=healed,
        karma_spent=spent,
        character=judge.keep(pay_karma(healer, spent)),
        target=judge.keep(with_body(patient, body)),
        **judge.report_roll(f"{called(healer)} heals {called(patient)}: {roll_in_words(feat)}; {healed} Health{cost}."),
    )
