"""Attacks over a Zone."""

from featroll.core.errors import RuleViolation, exactly_one
from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.core.text import one_line
from featroll.scenes.words import Words
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.combat.blows import Landing, harm_in_words, with_extras
from featroll.systems.nth.combat.contest import DefenseInput
from featroll.systems.nth.combat.hits import Blow, Hit, damage_of, might_of, report_hit, weapon_in
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, counts_as, hopeless, name_of, told
from featroll.systems.nth.feats.effort import with_effort
from featroll.systems.nth.feats.inputs import acting_rank, opposition
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.figures import degree_of
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.harm import EXTRAS, Guard, hurt
from featroll.systems.nth.injury.protection import Protection, guard_of
from featroll.systems.nth.ranks import number_of
from featroll.systems.nth.sheet import Aiming, Power, Sheet, Track
from featroll.systems.nth.status import is_helpless, note_states, why_unable


class AvoidZoneInput(Blow, Protection, DefenseInput):
    """Someone caught in a Zone attack. Make one call for each."""


class AvoidZoneResult(Hit, ActionResult):
    """What a Zone attack did to one character."""


def caught_in_zone(
    judge: Judge, feat: Feat, sheet: Sheet | None, damage: int, guard: Guard, track: Track
) -> Landing | None:
    """What a Zone attack does to someone who has made their FEAT to avoid it. None if they got clear."""
    if not degree_of(judge, "zone-hit", counts_as(feat)):
        return None
    return with_extras(
        hurt(judge, sheet, damage, guard, track), EXTRAS, degree_of(judge, "zone-extras", counts_as(feat))
    )


def zone_in_words(sheet: Sheet | None, zone: str, feat: Feat, landing: Landing | None) -> Words:
    if landing is None:
        return told(name_of(sheet), f"tries to get clear of {zone}", feat, "They get clear")
    if not feat.roll:
        return Words("{} cannot move, and is caught by {}{}.", name_of(sheet), zone, harm_in_words(landing))
    caught = "Not quite far enough: they are caught" if feat.success else "They are caught"
    return told(name_of(sheet), f"tries to get clear of {zone}", feat, Words("{}{}", caught, harm_in_words(landing)))


def zone_called(attacker: Sheet | None, power: Power | None) -> str:
    return f"{name_of(attacker)}'s {one_line(power.name, 40) if power else 'Zone'}" if attacker else "a Zone"


@mutation(example={"rank": "Good", "intensity": "Good", "damage": "Excellent", "rolls": [30]})
def avoid_zone(given: AvoidZoneInput, judge: Judge) -> AvoidZoneResult:
    """Roll Agility to get out of a Zone attack. Only Yellow or Red escapes it, and a failure adds Extras."""
    attacker, after = sheet_of(judge, given.attacker), Aftermath()
    damage = number_of(damage_of(judge, given, attacker), "damage")
    note_states(judge, attacker)
    sheet, weapon = sheet_of(judge, given.character), weapon_in(judge, given, attacker)
    power, track = weapon.power, weapon.track
    if power and power.aimed_with and power.aimed_with is not Aiming.CUNNING:
        raise RuleViolation(f"{power.name} is aimed with {power.aimed_with.label}, and covers no Zone.", "power")
    if sheet and (why_unable(sheet) or is_helpless(sheet)):
        exactly_one(rank=given.rank, character=sheet)
        judge.note("{} cannot move, so there is no roll, and no shift or Invoke is used.", sheet.name)
        actor = None
    else:
        actor = with_effort(judge, given, acting_rank(judge, given, usual_ability(judge, "zone")), sheet)
        sheet = actor.sheet
    guard = guard_of(judge, given, sheet, Who.CHARACTER, track)
    intensity = opposition(judge, given, "zone", attacker, "attacker", given.attacker_ability)
    attempt = (
        actor.line_up(judge, intensity, Action.GENERAL, green_hurts=True)
        if actor
        else hopeless(intensity, Action.GENERAL)
    )
    feat = attempt.roll(judge, "FEAT to avoid a Zone")
    landing = caught_in_zone(judge, feat, sheet, damage, guard, track)
    return AvoidZoneResult(
        **report_hit(after, Who.CHARACTER, landing, might_of(attacker)),
        feat=feat,
        character=kept(judge, landing.injury.sheet if landing else sheet),
        **after.report(judge, zone_in_words(sheet, zone_called(attacker, power), feat, landing)),
    )
