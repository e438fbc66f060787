"""Throwing one's weight about: Ram and Shove."""

from featroll.core.errors import exactly_one, need
from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.core.text import counted
from featroll.mechanics.quantities import WeightText
from featroll.systems.nth.characters import kept
from featroll.systems.nth.combat.blows import land, ram_in_words, ramming_damage, rebound_on
from featroll.systems.nth.combat.contest import OffenseResult, attacker_might, contest_of
from featroll.systems.nth.combat.hits import Hit, report_hit
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.combat.wrestling import ManeuverInput
from featroll.systems.nth.feats.aftermath import Aftermath
from featroll.systems.nth.feats.attempt import Feat, line_up, name_of, roll_in_words, told
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.follow_ups import note_injury
from featroll.systems.nth.injury.harm import Guard, Wound
from featroll.systems.nth.injury.protection import Protection, guard_of
from featroll.systems.nth.ranks import RANKS, Rank, RankText
from featroll.systems.nth.sheet import Condition
from featroll.systems.nth.world.movement import YARDS_PER_AREA, Speed
from featroll.systems.nth.world.throwing import throwing_range
from featroll.systems.nth.world.weights import weigh


class RamInput(Protection, ManeuverInput):
    """Who rams whom, and how fast. `armor`, `armorPower` and `divert` are the target's."""

    areas_per_page: Speed
    """The attacker's speed. Each whole Area adds a point of damage."""
    might: RankText | None = None
    """With `rank`: the attacker's Might."""
    attacker_armor: RankText | None = None
    """The attacker's armor against the rebound, in place of their sheet's own."""


class RamResult(Hit, OffenseResult):
    """How a Ram turned out."""

    rebound: Wound | None
    """The damage that the target's armor sent back. Null when it sent none."""


@mutation(example={"rank": "Great", "might": "Amazing", "areasPerPage": 6, "armor": "Poor", "rolls": [75]})
def ram(given: RamInput, judge: Judge) -> RamResult:
    """Ram a target for Might plus speed. What their armor stops rebounds on the attacker."""
    (actor, intensity, target), after = contest_of(judge, given, "ram"), Aftermath()
    attacker, might = actor.sheet, attacker_might(judge, given.might, actor.sheet)
    damage = ramming_damage(judge, might, given.areas_per_page, "attacker" if attacker else "might")
    guard = guard_of(judge, given, target, Who.TARGET)
    own_guard = (
        guard_of(judge, Protection(armor=given.attacker_armor), attacker, Who.ATTACKER)
        if guard.lets_through(damage) < damage
        else Guard()
    )
    feat = actor.line_up(judge, intensity, Action.RAM).roll(judge, "ram FEAT")
    if feat.effect is Effect.PRONE:
        after.state(Who.ATTACKER, Condition.PRONE)
    landing = land(judge, feat, target, damage, guard) if feat.success else None
    hit, rebound, injury = report_hit(after, Who.TARGET, landing, might), None, None
    if landing:
        target, wound = landing.injury.sheet, landing.injury.wound
        if wound.absorbed and not given.phased:
            injury = rebound_on(judge, attacker, wound.absorbed, own_guard)
            note_injury(after, Who.ATTACKER, injury)
            rebound, attacker = injury.wound, injury.sheet
    outcome = ram_in_words(feat, landing, injury)
    return RamResult(
        **hit,
        rebound=rebound,
        feat=feat,
        attacker=kept(judge, attacker),
        target=kept(judge, target),
        **after.report(
            judge, told(name_of(attacker, "The attacker"), f"rams {name_of(target, 'the target')}", feat, outcome)
        ),
    )


class ShoveInput(ManeuverInput):
    """Who shoves whom, and perhaps into what."""

    might: RankText | None = None
    """With `rank`: the attacker's Might."""
    weight: WeightText | None = None
    """What the target weighs, with its unit."""
    weight_rank: RankText | None = None
    """The target's weight as a rank, in place of `weight`."""
    hold: Hold = Hold.NONE
    """The attacker's hold on the target. With none, Might is four ranks lower for distance."""
    into: RankText | None = None
    """The intensity to hit a second target with the first. It takes a FEAT of its own."""


class ShoveResult(OffenseResult):
    """How far a target was shoved."""

    shoved: bool
    """Whether the FEAT succeeded."""
    areas: int | None
    """The farthest that they can be sent, in Areas. Null when unlimited."""
    yards: int | None
    """The same in yards."""
    second_feat: Feat | None
    """The FEAT to hit the second target. Null when there is none, or the first did not move."""


def shoving_range(judge: Judge, might: Rank, weight: Rank, *, held: bool) -> int | None:
    """Areas, or None when there is no limit."""
    if not held:
        might = RANKS.shift_noted(judge, might, -figure_of(judge, "shove-without-hold"))
    return throwing_range(judge, might, weight)


def shove_in_words(name: str, areas: int | None) -> str:
    far = "any distance" if areas is None else f"up to {counted(areas, 'Area')}"
    return f"{name} does not move" if areas == 0 else f"{name} goes {far}"


@mutation(example={"rank": "Great", "might": "Amazing", "weight": "200 lb", "rolls": [60]})
def shove(given: ShoveInput, judge: Judge) -> ShoveResult:
    """Shove a foe away, as far as they could be thrown, and perhaps into something else."""
    actor, intensity, target = contest_of(judge, given, "shove")
    might = attacker_might(judge, given.might, actor.sheet)
    exactly_one(weight=given.weight, weightRank=given.weight_rank)
    weight = weigh(judge, given.weight) if given.weight else need(given.weight_rank, "weightRank")
    reach = shoving_range(judge, might, weight, held=given.hold is not Hold.NONE)
    feat = actor.line_up(judge, intensity).roll(judge, "shove FEAT")
    areas, second = reach if feat.success else 0, None
    if given.into and areas != 0:
        # What was Invoked was paid for once, so only Talents and other rank shifts carry over.
        second = line_up(judge, feat.rank, given.into).roll(judge, "FEAT against the second target")
    outcome = shove_in_words(name_of(target, "The target"), areas)
    if second:
        outcome += f", and {'hits' if second.success else 'misses'} the second ({roll_in_words(second)})"
    return ShoveResult(
        shoved=feat.success,
        areas=areas,
        yards=None if areas is None else areas * YARDS_PER_AREA,
        second_feat=second,
        feat=feat,
        attacker=kept(judge, actor.sheet),
        target=kept(judge, target),
        **Aftermath().report(
            judge,
            told(
                name_of(actor.sheet, "The attacker"), f"tries to shove {name_of(target, 'the target')}", feat, outcome
            ),
        ),
    )
