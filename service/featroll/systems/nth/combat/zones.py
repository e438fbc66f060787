"""Attacks over a Zone."""

from featroll.core.errors import RuleViolation, exactly_one
from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.core.text import one_line
from featroll.scenes.words import Line, Words
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.combat.blows import Landing, harm_in_words, with_extras
from featroll.systems.nth.combat.contest import DefenseInput
from featroll.systems.nth.combat.hits import Blow, Hit, damage_of, might_of, report_hit, weapon_in
from featroll.systems.nth.combat.riders import take_effect
from featroll.systems.nth.feats.abilities import usual_ability, with_powers
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, counts_as, hopeless, name_of, told
from featroll.systems.nth.feats.effort import with_effort
from featroll.systems.nth.feats.inputs import acting_rank, opposition
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.figures import degree_of
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.harm import EXTRAS, Guard, hurt
from featroll.systems.nth.injury.protection import Protection, guard_of
from featroll.systems.nth.sheet import Aiming, Power, Sheet, Track
from featroll.systems.nth.status import is_helpless, note_states, why_unable


class AvoidZoneInput(Blow, Protection, DefenseInput):
    """Someone caught in a Zone attack. Make one call for each."""


class AvoidZoneResult(Hit, ActionResult):
    """What a Zone attack did to one character."""


def is_caught(judge: Judge, feat: Feat) -> bool:
    return bool(degree_of(judge, "zone-hit", counts_as(feat)))


def caught_in_zone(
    judge: Judge, feat: Feat, sheet: Sheet | None, damage: int, guard: Guard, track: Track
) -> Landing | None:
    """What a Zone attack does to someone who has made their FEAT to avoid it. None if they got clear."""
    if not is_caught(judge, feat):
        return None
    return with_extras(
        hurt(judge, sheet, damage, guard, track), EXTRAS, degree_of(judge, "zone-extras", counts_as(feat))
    )


def zone_in_words(sheet: Sheet | None, zone: str, feat: Feat, harm: Line | None) -> Words:
    """`harm` follows "caught", and is None for someone who was not."""
    if harm is None:
        return told(name_of(sheet), f"tries to get clear of {zone}", feat, "They get clear")
    if not feat.roll:
        return Words("{} cannot move, and is caught by {}{}.", name_of(sheet), zone, harm)
    caught = "Not quite far enough: they are caught" if feat.success else "They are caught"
    return told(name_of(sheet), f"tries to get clear of {zone}", feat, Words("{}{}", caught, harm))


def zone_called(attacker: Sheet | None, power: Power | None) -> str:
    return f"{name_of(attacker)}'s {one_line(power.name, 40) if power else 'Zone'}" if attacker else "a Zone"


@mutation(example={"rank": "Good", "intensity": "Good", "damage": "Excellent", "rolls": [30]})
def avoid_zone(given: AvoidZoneInput, judge: Judge) -> AvoidZoneResult:
    """Roll Agility to get out of a Zone attack. Only Yellow or Red escapes it, and a failure adds Extras."""
    attacker, after = sheet_of(judge, given.attacker), Aftermath()
    weapon = weapon_in(judge, given, attacker)
    force = damage_of(judge, given, attacker, weapon._replace(aimed_with=Aiming.CUNNING))
    note_states(judge, attacker)
    sheet = sheet_of(judge, given.character)
    power, track = weapon.power, weapon.track
    if power and power.aimed_with and power.aimed_with is not Aiming.CUNNING:
        raise RuleViolation(f"{power.name} is aimed with {power.aimed_with.label}, and covers no Zone.", "power")
    if sheet and (why_unable(sheet) or is_helpless(sheet)):
        exactly_one(rank=given.rank, character=sheet)
        judge.note("{} cannot move, so there is no roll, and no shift or Invoke is used.", sheet.name)
        actor = None
    else:
        rank = acting_rank(judge, given, usual_ability(judge, "zone"))
        actor = with_effort(
            judge, given, with_powers(judge, sheet, "zone", rank) if sheet and not given.ability else rank, sheet
        )
        sheet = actor.sheet
    guard = guard_of(judge, given, sheet, Who.CHARACTER, weapon.harm)
    intensity = opposition(judge, given, "zone", attacker, "attacker", given.attacker_ability)
    attempt = (
        actor.line_up(judge, intensity, Action.GENERAL, green_hurts=True)
        if actor
        else hopeless(intensity, Action.GENERAL)
    )
    feat = attempt.roll(judge, "FEAT to avoid a Zone")
    landing = caught_in_zone(judge, feat, sheet, force.number or 0, guard, track) if weapon.hurts else None
    hit, outcome = (
        report_hit(after, Who.CHARACTER, landing, might_of(judge, attacker)),
        landing and harm_in_words(landing),
    )
    sheet = landing.injury.sheet if landing else sheet
    if not weapon.hurts and is_caught(judge, feat):
        hit, sheet, effect = take_effect(judge, after, Who.CHARACTER, weapon, force, sheet, guard)
        outcome = Words(". {}", effect)
    return AvoidZoneResult(
        **hit,
        feat=feat,
        character=kept(judge, sheet),
        **after.report(judge, zone_in_words(sheet, zone_called(attacker, power), feat, outcome)),
    )
