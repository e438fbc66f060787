"""What the surroundings do: fire, heat and cold, sickness, darkness, electricity and deep water."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import auto
from typing import Annotated, TypedDict

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Name
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted, quoted
from featroll.mechanics.powers.damage import TYPE_OF_WORD
from featroll.mechanics.unused import refuse_unused
from featroll.scenes.words import Line
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.combat.afflictions import saving_rank
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.aftermath import Aftermath, Consequences
from featroll.systems.nth.feats.attempt import Feat, counts_as, name_of, roll_in_words
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.results import Action, Effect, ShiftTarget
from featroll.systems.nth.figures import degree_of, figure_of
from featroll.systems.nth.follow_up import When, Who, follow_up
from featroll.systems.nth.injury.checks import pay_for_kill
from featroll.systems.nth.injury.follow_ups import extra_call, note_end, note_injury
from featroll.systems.nth.injury.harm import Harm, Injury, Wound, harm_of, hurt, possible_extras, wound_in_words
from featroll.systems.nth.injury.protection import Protection, guard_of
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.powers.known import powers_of
from featroll.systems.nth.ranks import RANKS, USELESS, Rank, RankText, number_of
from featroll.systems.nth.sheet import Condition, Sheet, Track
from featroll.systems.nth.status import check_living, note_states, prone_shift, why_out
from featroll.systems.nth.world.intensities import INTENSITIES, Category, look_up


class HazardKind(Choice):
    """A kind of hazard. TEMPERATURE is hot or cold air."""

    FIRE = auto()
    CORROSIVE = auto()
    TEMPERATURE = auto()
    DISEASE = auto()
    POISON = auto()
    RADIATION = auto()
    DARKNESS = auto()
    ELECTRICITY = auto()
    UNDERWATER = auto()


class Grounding(Choice):
    """How well someone is protected from electricity."""

    NOT_GROUNDED = auto()
    POORLY_GROUNDED = auto()
    GROUNDED = auto()
    WELL_GROUNDED = auto()


class HazardInput(Protection, Effort, RollingInput):
    """A hazard, by its `name` or by its `kind` and `intensity`, and who faces it."""

    name: Name | None = None
    """An entry in the catalog, such as `cobra venom`, `-30 F` or `fog`."""
    kind: HazardKind | None = None
    """Its kind. With `name`, it narrows the search."""
    intensity: RankText | None = None
    """Its intensity, in place of `name`. For UNDERWATER, the pressure's damage, if any: the book's depths are lost."""
    character: CharacterInput[Sheet] | None = None
    """Who faces it."""
    rank: RankText | None = None
    """In place of a character: Health against a sickness, or Observe against DARKNESS."""
    pages: Annotated[int, Field(ge=1, le=10_000)] = 1
    """For TEMPERATURE: how long they are in it."""
    major: bool = False
    """For a sickness: whether it has already become Major, as the last result said."""
    other_sense: bool = False
    """For DARKNESS: whether, if blinded, they roll again to find a target by another sense."""
    grounding: Grounding | None = None
    """For ELECTRICITY, which needs it: how well they are grounded."""


class HazardResult(Consequences, RolledResult):
    """What a hazard did. Fields that its kind does not use are null."""

    kind: HazardKind
    """Its kind."""
    intensity: Rank
    """Its intensity afterward: shifted by grounding, or lowered by fighting it off."""
    feats: list[Feat] = []
    """The FEATs that were made, in order."""
    wound: Wound | None = None
    """The damage from fire, acid, electricity or pressure."""
    fatigue: int | None = None
    """The Fatigue from heat or cold. What Fatigue does is lost, so the Judge says."""
    major: bool | None = None
    """Whether a sickness is now Major."""
    cured: bool | None = None
    """Whether a sickness is gone."""
    blinded: bool | None = None
    """Whether darkness blinds them."""
    column_shift: int | None = None
    """The shift to attacks by sight in darkness, or to every action underwater."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@dataclass
class _Exposure:
    """One character in one hazard. Each kind's rule changes it, and returns the outcome in words and as fields."""

    given: HazardInput
    judge: Judge
    kind: HazardKind
    intensity: Rank
    sheet: Sheet | None
    after: Aftermath

    @property
    def harm(self) -> Harm:
        return harm_of(Track.HEALTH, TYPE_OF_WORD.get(self.kind.lower()))

    def actor(self, score: str) -> Actor:
        exactly_one(character=self.given.character, rank=self.given.rank)
        rank = self.sheet.score(score) if self.sheet else need(self.given.rank, "rank")
        if self.sheet:
            rank = saving_rank(self.judge, self.sheet, powers_of(self.judge, self.sheet), rank, self.harm)
        actor = with_effort(self.judge, self.given, rank, self.sheet)
        self.sheet = actor.sheet
        return actor

    def injure(self) -> Injury:
        damage = number_of(self.intensity, "intensity")
        injury = hurt(
            self.judge, self.sheet, damage, guard_of(self.judge, self.given, self.sheet, Who.CHARACTER, self.harm)
        )
        note_injury(self.after, Who.CHARACTER, injury)
        self.sheet = injury.sheet
        return injury


class _KindFields(TypedDict, total=False):
    """The fields of a result that only some kinds of hazard fill."""

    feats: list[Feat]
    wound: Wound
    fatigue: int
    major: bool
    cured: bool
    blinded: bool
    column_shift: int


_Found = tuple[Line, _KindFields]


def _burn(exposure: _Exposure) -> _Found:
    wound = exposure.injure().wound
    return wound_in_words(wound), {"wound": wound}


def _weary(exposure: _Exposure) -> _Found:
    each = exposure.intensity.index * figure_of(exposure.judge, "fatigue-per-rank")
    exposure.judge.note("{} heat or cold adds {} Fatigue a Page.", exposure.intensity.name, each)
    fatigue = each * exposure.given.pages
    return f"{fatigue:,} Fatigue in {counted(exposure.given.pages, 'Page')}", {"fatigue": fatigue}


def _shock(exposure: _Exposure) -> _Found:
    grounding = need(exposure.given.grounding, "grounding", "for electricity")
    row = exposure.judge.read(INTENSITIES, f"electricity-{grounding.lower().replace('_', '-')}")
    exposure.judge.note("They are {}.", grounding.label.lower())
    exposure.intensity = RANKS.shift_noted(exposure.judge, exposure.intensity, row.min_shift or 0)
    injury = exposure.injure()
    for stun in possible_extras(injury, [Action.STUN]):
        exposure.after.then(extra_call(Who.CHARACTER, stun, injury))
    return wound_in_words(injury.wound), {"wound": injury.wound}


def _submerge(exposure: _Exposure) -> _Found:
    shift = -figure_of(exposure.judge, "underwater")
    exposure.judge.note("Water hampers every action.")
    exposure.after.shift(Who.CHARACTER, shift, ShiftTarget.EVERY_ACTION)
    if not exposure.given.intensity:
        refuse_unused(exposure.given, Protection.model_fields, "without the pressure's `intensity`")
        return f"{shift:+}CS to every action", {"column_shift": shift}
    wound = exposure.injure().wound
    return f"{shift:+}CS to every action, and {wound_in_words(wound)}", {"column_shift": shift, "wound": wound}


def _darken(exposure: _Exposure) -> _Found:
    judge = exposure.judge
    if exposure.sheet and (why := why_out(exposure.sheet)):
        raise RuleViolation(f"{exposure.sheet.name} is {why[1]}, and sees nothing in any light.", "character")
    actor = exposure.actor("observe")
    sight = actor.line_up(judge, exposure.intensity).roll(judge, "Observe FEAT")
    if sight.success:
        return f"{roll_in_words(sight)}. They can see", {"feats": [sight], "blinded": False, "column_shift": 0}
    feats, penalty = [sight], max(exposure.intensity.index - sight.rank.index, 0)
    if exposure.given.other_sense:
        # What was Invoked was paid for once, so it does not carry over. Being prone does.
        prone = [prone_shift(judge)] if exposure.sheet and Condition.PRONE in exposure.sheet.conditions else []
        listener = Actor(sight.rank, shifts=prone, negative_success=actor.negative_success)
        attempt = listener.line_up(judge, exposure.intensity, Action.GENERAL)
        feats.append(sense := attempt.roll(judge, "Observe FEAT by another sense"))
        penalty += degree_of(judge, "darkness-worsened", counts_as(sense))
        penalty = max(penalty - degree_of(judge, "darkness-eased", counts_as(sense)), 0)
    exposure.after.state(Who.CHARACTER, Condition.BLINDED)
    exposure.after.shift(Who.CHARACTER, -penalty, ShiftTarget.ATTACKS_BY_SIGHT)
    rolls = "; by another sense, ".join(map(roll_in_words, feats))
    return f"{rolls}. They are blinded, at {-penalty:+}CS to attack", {
        "feats": feats,
        "blinded": True,
        "column_shift": -penalty,
    }


def _sicken(exposure: _Exposure) -> _Found:
    judge, body, actor = exposure.judge, SIDES[Track.HEALTH], exposure.actor("health")
    if exposure.sheet:
        check_living(exposure.sheet, body)
    gap = exposure.intensity.index - actor.rank.index
    major = gap > 0 and (exposure.given.major or gap >= figure_of(judge, "major-disease-gap"))
    if major:
        judge.note("At {} above Health it is Major, and is fought on the Kill column.", counted(gap, "rank"))
        if exposure.sheet:
            exposure.sheet.score(body.attribute)
        feat = actor.line_up(judge, RANKS[gap], Action.KILL).roll(judge, "Health FEAT")
        relief = figure_of(judge, "major-disease-relief") if feat.effect is Effect.RECOVER else 0
        if exposure.sheet:
            exposure.sheet, _ = pay_for_kill(judge, exposure.sheet, body, feat)
            note_end(exposure.after, exposure.sheet, body)
    else:
        feat, relief = actor.line_up(judge, exposure.intensity, Action.GENERAL).roll(judge, "Health FEAT"), 0
        if degree_of(judge, "disease-improves", counts_as(feat)):
            die = judge.roll(figure_of(judge, "immunity-die"), "ranks fought off")
            relief = -(-die // figure_of(judge, "immunity-divisor"))
    exposure.intensity = RANKS.shift_noted(judge, exposure.intensity, -relief)
    major, cured = major and exposure.intensity.index > actor.rank.index, exposure.intensity == USELESS
    dead = feat.effect is Effect.EXPIRE or bool(exposure.sheet and body.finished in exposure.sheet.conditions)
    if not cured and not dead:
        again = follow_up(
            "nth.hazard",
            Who.CHARACTER,
            When.LATER,
            "Fight it again",
            kind=exposure.kind,
            intensity=exposure.intensity,
            major=major,
        )
        exposure.after.then(again.but(days=figure_of(judge, "major-disease-days" if major else "disease-days")))
    words = "It is fatal" if dead else "They are cured" if cured else "It goes on"
    if relief and not dead and not cured:
        words = f"It eases to {exposure.intensity.name}"
    elif major and not dead:
        words += f" as a Major sickness{f' ({feat.meaning.label})' if feat.meaning else ''}"
    return f"{roll_in_words(feat)}. {words}", {"feats": [feat], "major": major, "cured": cured}


_ROLLED = ("rank", *Effort.model_fields)
_ARMORED = tuple(Protection.model_fields)
_RULES: dict[HazardKind, tuple[Callable[[_Exposure], _Found], tuple[str, ...]]] = {
    # Each kind's rule, and the inputs that it reads.
    HazardKind.FIRE: (_burn, _ARMORED),
    HazardKind.CORROSIVE: (_burn, _ARMORED),
    HazardKind.TEMPERATURE: (_weary, ("pages",)),
    HazardKind.DISEASE: (_sicken, ("major", *_ROLLED)),
    HazardKind.POISON: (_sicken, ("major", *_ROLLED)),
    HazardKind.RADIATION: (_sicken, ("major", *_ROLLED)),
    HazardKind.DARKNESS: (_darken, ("other_sense", *_ROLLED)),
    HazardKind.ELECTRICITY: (_shock, ("grounding", *_ARMORED)),
    HazardKind.UNDERWATER: (_submerge, _ARMORED),
}
_PARTICULAR = list(dict.fromkeys(name for _, reads in _RULES.values() for name in reads))


def _identify(given: HazardInput, judge: Judge) -> tuple[HazardKind, Rank]:
    at_most_one(name=given.name, intensity=given.intensity)
    if given.kind is HazardKind.UNDERWATER:
        refuse_unused(given, ("name",), "underwater")
        return given.kind, given.intensity or USELESS
    if given.name is None:
        return need(given.kind, "kind", "or else `name`"), need(given.intensity, "intensity", "or else `name`")
    entry = look_up(judge, given.name, "name", Category(given.kind) if given.kind else None)
    if entry.rank is None or entry.category not in HazardKind.__members__:
        raise InvalidInput(f"{quoted(entry.label)} has no rule as a hazard. Use it in a FEAT or an attack.", "name")
    return HazardKind(entry.category), entry.rank


@mutation(example={"name": "cobra venom", "rank": "Amazing", "rolls": [90, 7]})
def hazard(given: HazardInput, judge: Judge) -> HazardResult:
    """Face fire, acid, heat or cold, a disease, a poison, radiation, darkness, electricity or deep water."""
    kind, intensity = _identify(given, judge)
    rule, reads = _RULES[kind]
    refuse_unused(given, (name for name in _PARTICULAR if name not in reads), f"on a hazard of this kind, {kind}")
    exposure = _Exposure(given, judge, kind, intensity, sheet_of(judge, given.character), Aftermath())
    if "rank" not in reads:
        note_states(judge, exposure.sheet)
    words, fields = rule(exposure)
    what = "deep water" if kind is HazardKind.UNDERWATER else quoted(given.name) if given.name else kind.lower()
    summary = f"{name_of(exposure.sheet)} faces {what}{f' ({intensity.name})' if intensity.index else ''}: {words}."
    return HazardResult(
        kind=kind,
        intensity=exposure.intensity,
        character=kept(judge, exposure.sheet),
        **fields,
        **exposure.after.report(judge, summary),
    )
