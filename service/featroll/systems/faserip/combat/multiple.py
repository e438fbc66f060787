"""Making more than one attack in a round."""

from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Count
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.participants import Participant
from featroll.mechanics.powers.model import Mode
from featroll.systems.faserip.feats.acting import Shifts, acting_rank, shifted, whose
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequences
from featroll.systems.faserip.feats.attempt import Attempt, line_up
from featroll.systems.faserip.feats.karma import KarmaCosts, costs_of, declare_karma, pay_karma
from featroll.systems.faserip.feats.reports import Feat, feat_report, roll_in_words
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import COMBAT
from featroll.systems.faserip.follow_up import When, Who, follow_up
from featroll.systems.faserip.form import Form, form_of, in_place_of
from featroll.systems.faserip.known_powers import strongest
from featroll.systems.faserip.ranks import RANKS, Rank, RankText
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import check_can_act, hindrance

REPEATABLE = (Action.BLUNT, Action.EDGED, Action.SHOOTING)


def line_up_several(judge: Judge, fighting: Rank, wanted: int, karma: int = 0) -> Attempt:
    """The Fighting FEAT for two or three attacks."""
    intensity = RANKS.of(look_up(judge, COMBAT, "two-attacks" if wanted == 2 else "three-attacks"))
    return line_up(judge, fighting, intensity, karma=karma)


def rank_for_several(judge: Judge, form: Form) -> Rank | None:
    return in_place_of(judge, form.sheet.abilities.fighting, strongest(form.powers, Mode.EXTRA_ATTACKS), "Fighting")


def attacks_earned(judge: Judge, form: Form | None, success: bool, wanted: int) -> tuple[int, int]:
    """How many attacks that FEAT allows, and the shift to each."""
    if success:
        return wanted, -look_up(judge, COMBAT, "each-of-several")
    if form and (power := strongest(form.powers, Mode.EXTRA_ATTACKS)):
        judge.note("With {}, the failure costs nothing.", power.used(judge).name)
        return 1, 0
    return 1, -look_up(judge, COMBAT, "after-failing-several")


class MultipleAttacksInput(Shifts, RollingInput):
    """Who tries for more than one attack."""

    attacks: Annotated[int, Field(ge=2, le=3)] = 2
    """How many attacks they try for. Two take a Remarkable FEAT, and three an Amazing one."""
    action: Action = Action.BLUNT
    """The kind of attack: BLUNT, EDGED or SHOOTING."""
    rank: RankText | None = None
    """Their Fighting, in place of an attacker."""
    attacker: CharacterInput[Sheet] | None = None
    """The attacker, in place of `rank`."""
    karma: Count = 0
    """Karma to add to the Fighting FEAT, 10 or more. It is charged to the attacker."""


class MultipleAttacksResult(Consequences, RolledResult):
    """How many attacks they get. Each is a follow-up, and may have its own target."""

    attacks: int
    """How many attacks they make."""
    column_shift: int
    """The shift to each."""
    feat: Feat
    """The Fighting FEAT."""
    karma_costs: KarmaCosts | None
    """What each color costs from its roll. Null when no die was rolled."""
    attacker: Character[Sheet] | None
    """The attacker afterward, when one was given."""


@mutation(example={"rank": "Incredible", "attacks": 2, "rolls": [50]})
def multiple_attacks(given: MultipleAttacksInput, judge: Judge) -> MultipleAttacksResult:
    """Roll the Fighting FEAT to make two or three attacks in a round."""
    if given.action not in REPEATABLE:
        raise RuleViolation("Only BLUNT, EDGED and SHOOTING attacks can be made more than once a round.", "action")
    attacker, after = Participant.of(judge, given.attacker, "attacker"), Aftermath()
    fighting, sheet = acting_rank(judge, attacker, given.rank, None, "fighting"), attacker.sheet
    check_can_act(sheet, "attacker", moves=True)
    form = form_of(judge, sheet) if sheet else None
    fighting = (form and rank_for_several(judge, form)) or fighting
    column = shifted(judge, fighting, given, sheet, hindrance(judge, sheet))
    karma = declare_karma(judge, given.karma, sheet, at="attacker")
    feat = line_up_several(judge, column.rank, given.attacks, karma).roll(judge, "Fighting FEAT")
    count, shift = attacks_earned(judge, form, feat.success, given.attacks)
    for number in range(1, count + 1):
        reason = f"Attack {number} of {count}"
        after.then(follow_up("faserip.attack", Who.ATTACKER, When.NOW, reason, action=given.action, column_shift=shift))
    subject = f"{whose(sheet, 'Fighting FEAT')} for {given.attacks} attacks at {column}"
    return MultipleAttacksResult(
        **after.fields(),
        attacks=count,
        column_shift=shift,
        feat=feat_report(feat),
        karma_costs=costs_of(judge, feat),
        attacker=judge.keep(pay_karma(sheet, feat.karma_spent)) if sheet else None,
        **judge.report_roll(f"{subject}: {roll_in_words(feat)}; {counted(count, 'attack')} at {shift:+}CS."),
    )
