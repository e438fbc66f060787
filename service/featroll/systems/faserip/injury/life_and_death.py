"""The operations that follow a knockout: the Kill check, dying, aid and waking."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Count, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.feats.acting import shift_rank, whose
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequence, Consequences
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.karma import KarmaCosts, costs_of, declare_karma
from featroll.systems.faserip.feats.reports import Feat, feat_report, roll_in_words
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.follow_up import When, Who, follow_up
from featroll.systems.faserip.injury.body import Body, body_of, with_body
from featroll.systems.faserip.injury.checks import after_loss, make_check
from featroll.systems.faserip.injury.dying import (
    LastEffort,
    after_dying,
    awake,
    can_wake,
    cost_of,
    give_aid,
    round_of_dying,
    rounds_unconscious,
)
from featroll.systems.faserip.injury.follow_ups import note_fate, note_unconscious
from featroll.systems.faserip.injury.healing import ROUNDS_AN_HOUR
from featroll.systems.faserip.injury.patients import PatientInput, patient_of
from featroll.systems.faserip.injury.reports import Check, check_fields, check_in_words, loss_in_words
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Condition, Sheet
from featroll.systems.faserip.status import called, check_alive, check_can_act

_KNOCKED_OUT = {"sheet": Sheet.example | {"health": 0, "base": {"health": 140}}}
_DYING = {"sheet": _KNOCKED_OUT["sheet"] | {"conditions": ["DYING"]}}


class EnduranceFeatInput(PatientInput, RollingInput):
    column_shift: Shift = 0
    """Columns added to Endurance for the FEAT."""
    karma: Count = 0
    """Karma to add to the roll, 10 or more. It is charged to the character."""


class KnockoutInput(EnduranceFeatInput):
    """Someone who has just been brought to 0 Health."""

    cause: Action | None = None
    """The attack that did it. Without one, it was neither edged nor shooting."""


class KnockoutResult(Consequences, RolledResult):
    """What became of someone at 0 Health."""

    check: Check
    """The Kill check."""
    rounds: int | None
    """The rounds until they may try to wake. Null when they are dying or dead."""
    karma_costs: KarmaCosts | None
    """What each color costs from the check's roll."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"character": _KNOCKED_OUT, "rolls": [60, 4]})
def knockout(given: KnockoutInput, judge: Judge) -> KnockoutResult:
    """Roll the Kill check of someone at 0 Health, and if they pass, the rounds that they lie unconscious."""
    patient, after = patient_of(judge, given), Aftermath()
    patient.refuse_unless(patient.body.health == 0, "is not at 0 Health. For an attack's Kill, call `resist`.")
    patient.refuse_unless(Condition.DYING not in patient.body.conditions, "is already dying: call `loseEndurance`.")
    column = shift_rank(judge, patient.endurance, given.column_shift)
    attempt = line_up(judge, column.rank, None, Action.KILL, declare_karma(judge, given.karma, patient.sheet))
    check = make_check(judge, attempt, patient.endurance, given.cause)
    summary = f"{whose(patient.sheet, 'Kill check')} for 0 Health at {column}: {check_in_words(check)}"
    rounds = None if check.fate else rounds_unconscious(judge)
    note_fate(after, Who.CHARACTER, check.fate)
    if rounds:
        note_unconscious(after, rounds)
        summary += f"; unconscious for {counted(rounds, 'round')}"
    return KnockoutResult(
        **after.fields(),
        check=Check(**check_fields(check)),
        rounds=rounds,
        karma_costs=costs_of(judge, check.feat),
        character=patient.kept(judge, after_loss(patient.body, check.endurance, check.fate), check.feat.karma_spent),
        **judge.report_roll(summary + "."),
    )


class LoseEnduranceInput(PatientInput, RollingInput):
    """Someone who is dying, and has had no aid this round."""

    last_effort: LastEffort | None = None
    """Karma to spend against the loss: 50 to HOLD_ON, or 200 for a FEAT. It is charged to the character."""


class LoseEnduranceResult(Consequences, RolledResult):
    """How a round of dying turned out."""

    endurance: Rank
    """Endurance afterward."""
    dying: bool
    """Whether they are still dying."""
    dead: bool
    """Whether they have died."""
    karma_spent: int
    """What the last effort cost."""
    feat: Feat | None
    """The Endurance FEAT, if they bought one."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"character": _DYING, "rolls": []})
def lose_endurance(given: LoseEnduranceInput, judge: Judge) -> LoseEnduranceResult:
    """Play one round of dying: lose a rank of Endurance, unless Karma prevents it."""
    patient, after = patient_of(judge, given), Aftermath()
    patient.refuse_unless(Condition.DYING in patient.body.conditions, "is not dying.")
    if given.last_effort and patient.sheet:
        cost, held = cost_of(judge, given.last_effort), patient.sheet.points("karma")
        if cost > held:
            raise RuleViolation(f"The sheet has {held:,} Karma, not {cost:,}.", "lastEffort")
    dying, powers = patient.body.now(Condition.DYING), patient.powers(judge)
    played = round_of_dying(judge, dying, patient.endurance, given.last_effort, powers)
    body, spent, feat, _ = played
    endurance = body.endurance or patient.endurance
    fate = next((each for each in (Condition.DEAD, Condition.DYING) if each in body.conditions), None)
    note_fate(after, Who.CHARACTER, fate)
    outcome = (
        "no Endurance is lost this round" if given.last_effort is LastEffort.HOLD_ON else loss_in_words(endurance, fate)
    )
    if fate is None:
        note_unconscious(after, rounds := rounds_unconscious(judge))
        outcome = f"no longer dying, but unconscious for {counted(rounds, 'round')}"
    effort = (f" and spends {spent} Karma" if spent else "") + (f": {roll_in_words(feat)}" if feat else "")
    return LoseEnduranceResult(
        **after.fields(),
        endurance=endurance,
        dying=fate is Condition.DYING,
        dead=fate is Condition.DEAD,
        karma_spent=spent,
        feat=feat_report(feat) if feat else None,
        character=judge.keep(after_dying(patient.sheet, played)) if patient.sheet else None,
        **judge.report_roll(f"{patient.name} is dying{effort}; {outcome}."),
    )


class AidInput(RollingInput):
    """Someone who is dying, and who helps them. Any aid will do, even pulling them to safety."""

    character: CharacterInput[Sheet] | None = None
    """The one who is dying."""
    helper: CharacterInput[Sheet] | None = None
    """The one who helps, who must be able to act."""


class AidResult(Consequences, RolledResult):
    """What the aid did."""

    hours: int
    """How long they stay unconscious."""
    character: Character[Sheet] | None
    """The one who was dying, afterward, when they were given."""


@mutation(example={"character": _DYING, "rolls": [3]})
def aid(given: AidInput, judge: Judge) -> AidResult:
    """Stop someone from dying, and roll the hours that they stay unconscious."""
    sheet, helper = Participant.of(judge, given.character).sheet, Participant.of(judge, given.helper).sheet
    check_alive(sheet)
    check_can_act(helper, "helper", moves=True)
    if sheet and Condition.DYING not in sheet.conditions:
        raise RuleViolation(f"{called(sheet)} is not dying.", "character")
    (body, hours), after = give_aid(judge, body_of(sheet) if sheet else Body(None)), Aftermath()
    after.effects.append(Consequence(who=Who.CHARACTER, condition=Condition.UNCONSCIOUS, rounds=hours * ROUNDS_AN_HOUR))
    after.then(follow_up("faserip.heal", Who.CHARACTER, When.LATER, "The hours until they wake", hours=hours))
    who = called(sheet) if sheet else "the character"
    summary = (
        f"{whose(helper, 'aid') if helper else 'Aid'} stops {who} from dying; unconscious for {counted(hours, 'hour')}."
    )
    return AidResult(
        **after.fields(),
        hours=hours,
        character=judge.keep(with_body(sheet, body)) if sheet else None,
        **judge.report_roll(summary),
    )


class WakeInput(EnduranceFeatInput):
    """Someone unconscious whose rounds have passed."""


class WakeResult(Consequences, RolledResult):
    """Whether they woke."""

    awake: bool
    """Whether they are now awake."""
    health: int
    """Their Health afterward. Someone who wakes from 0 has their Endurance number."""
    rounds: int | None
    """The rounds until they may try again. Null when they woke."""
    feat: Feat
    """The Endurance FEAT."""
    karma_costs: KarmaCosts | None
    """What each color costs from its roll."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"character": _KNOCKED_OUT, "rolls": [60]})
def wake(given: WakeInput, judge: Judge) -> WakeResult:
    """Roll the Endurance FEAT to wake, and on a failure the rounds until the next try."""
    patient, after = patient_of(judge, given), Aftermath()
    body = patient.body
    patient.refuse_unless(Condition.DYING not in body.conditions, "is dying, and needs `aid` first.")
    patient.refuse_unless(body.health == 0 or Condition.UNCONSCIOUS in body.conditions, "is not unconscious.")
    if not can_wake(body):
        raise RuleViolation(
            f"{patient.name} cannot wake yet: pass time with `heal`.", "character" if patient.sheet else "endurance"
        )
    column = shift_rank(judge, patient.endurance, given.column_shift)
    karma = declare_karma(judge, given.karma, patient.sheet)
    feat = line_up(judge, column.rank, karma=karma).roll(judge, "Endurance FEAT")
    rounds = None if feat.success else rounds_unconscious(judge)
    if rounds:
        note_unconscious(after, rounds)
    else:
        body = awake(body)
    outcome = f"unconscious for {counted(rounds, 'more round')}" if rounds else f"awake with {body.health} Health"
    return WakeResult(
        **after.fields(),
        awake=feat.success,
        health=body.health or 0,
        rounds=rounds,
        feat=feat_report(feat),
        karma_costs=costs_of(judge, feat),
        character=patient.kept(judge, body, feat.karma_spent),
        **judge.report_roll(f"{whose(patient.sheet, 'FEAT')} to wake at {column}: {roll_in_words(feat)}, {outcome}."),
    )
