"""One blow, from the roll to hit to the target's check."""

from collections import Counter
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import Mode, PowerKind, Reach
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.systems.faserip.combat.afflictions import Affliction, afflict
from featroll.systems.faserip.combat.means import Means
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll, line_up
from featroll.systems.faserip.feats.reports import feat_in_words, roll_in_words
from featroll.systems.faserip.feats.results import RESULTS_TABLE, Action, Effect, meaning_of
from featroll.systems.faserip.feats.universal import HIGHEST_ROLL
from featroll.systems.faserip.figures import POWER_RULES
from featroll.systems.faserip.injury.armor import NO_ARMOR, UNEARTHLY_HARM, Armor, Guard, guard_against, ward_against
from featroll.systems.faserip.injury.checks import CheckRoll, make_check
from featroll.systems.faserip.injury.wounds import Harm, take_damage
from featroll.systems.faserip.known_powers import EVERYTHING
from featroll.systems.faserip.ranks import RANKS, Rank

THROWN = (Action.THROWING_BLUNT, Action.THROWING_EDGED)
FIRED = (Action.SHOOTING, Action.ENERGY, Action.FORCE)
ATTACKS = (Action.BLUNT, Action.EDGED, Action.CHARGING, *THROWN, *FIRED)


class Blow(NamedTuple):
    """What an attack deals if it hits. `strength` is the attacker's, for a Grand Slam."""

    action: Action
    damage: int
    strength: Rank | None = None
    armor_piercing: int = 0
    harm: DamageType | None = None
    means: Means | None = None
    intensity: Rank | None = None  # for a save, in place of the rank of its means
    through_armor: bool = False  # Body Armor is no help against its Slam or Stun

    @property
    def only_lands(self) -> bool:
        return self.means is not None and self.means.only_lands

    @property
    def is_saved_against(self) -> bool:
        return self.means is not None and self.means.effect.save is not None


class Target(NamedTuple):
    """As much as is known of whoever a blow is aimed at. `karma` is what they would add to a check or a save."""

    health: int | None = None
    armor: Armor = NO_ARMOR
    endurance: Rank | None = None
    karma: int = 0
    full_health: int | None = None
    strain: int = 0  # what their force field has already taken this round
    saves_on: Rank | None = None


class Strike(NamedTuple):
    """A blow that has been struck. A check is `called_for` but not made when the target's Endurance is unknown."""

    feat: FeatRoll
    wound: Harm | None = None
    called_for: Action | None = None
    check: CheckRoll | None = None
    save: FeatRoll | None = None
    affliction: Affliction | None = None


def strike(judge: Judge, attempt: Attempt, blow: Blow, target: Target) -> Strike:
    feat = attempt.roll(judge, "attack")
    if not lands(feat):
        return Strike(feat)
    wound = wound_from(judge, blow, target)
    if blow.means and (saving := line_up_save(judge, blow, target)):
        save = saving.roll(judge, "save")
        return Strike(feat, wound, save=save, affliction=None if save.success else afflict(judge, blow.means.effect))
    called_for = check_called_for(judge, blow, feat.effect, wound)
    if called_for is None or target.endurance is None:
        return Strike(feat, wound, called_for)
    resisting = line_up(judge, target.endurance, None, called_for, target.karma)
    return Strike(feat, wound, called_for, make_check(judge, resisting, target.endurance, blow.action, blow.strength))


def lands(feat: FeatRoll) -> bool:
    return feat.attempt.automatic or feat.effect not in (None, Effect.MISS)


def hit_in_words(feat: FeatRoll, blow: Blow) -> str:
    if feat.roll is None:
        return "no roll to hit" if feat.success else "evaded"
    return f"{roll_in_words(feat)}, {'a hit' if lands(feat) else 'a miss'}" if blow.only_lands else feat_in_words(feat)


def wound_from(judge: Judge, blow: Blow, target: Target) -> Harm:
    if blow.only_lands and not blow.damage:
        return Harm(0, 0, False, target.health)
    guard = guard_for(judge, blow, target.armor)
    return take_damage(judge, blow.damage, guard, target.health, target.full_health, target.strain)


def guard_for(judge: Judge, blow: Blow, armor: Armor) -> Guard:
    if blow.only_lands and not blow.damage:
        return Guard()
    if _meets_a_field(judge, blow, armor):
        return Guard(resisted=EVERYTHING)
    if blow.only_lands:  # a drain goes through whatever it touches
        armor = armor._replace(body=None, other=None, block=None)
    return guard_against(judge, armor, blow.action, blow.harm, blow.armor_piercing)


def _meets_a_field(judge: Judge, blow: Blow, armor: Armor) -> bool:
    """Some powers never get past a force field, and a touch that is saved against must outrank it."""
    if not (blow.means and armor.field):
        return False
    effect = blow.means.effect
    is_touch, lead = effect.save and effect.reach is Reach.TOUCH, blow.means.rank.index - armor.field.index
    is_kept_off = bool(is_touch) and lead < look_up(judge, POWER_RULES, "touch-through-field")
    if stopped := effect.stopped_by_field or is_kept_off:
        judge.note("A force field keeps it off.")
    return stopped


def _spares_the_senses(judge: Judge, blow: Blow, armor: Armor, intensity: Rank) -> bool:
    ward = ward_against(armor, PowerKind.RESISTANCE, blow.harm) if blow.harm is DamageType.BLINDING else None
    if ward and ward.rank.index > intensity.index:
        judge.note("{} is of a higher rank, so it does nothing.", ward.used(judge).name)
        return True
    return False


def passes_through(judge: Judge, blow: Blow, armor: Armor) -> bool:
    if harmless := armor.phased and blow.harm not in UNEARTHLY_HARM:
        judge.note("It passes through someone who is phased.")
    return harmless


def snares(judge: Judge, blow: Blow, armor: Armor) -> Rank | None:
    """The material of the snare that a hit leaves them in, if it does."""
    is_snare = blow.means and blow.means.effect.kind is PowerKind.SNARE
    return blow.means.rank if blow.means and is_snare and not passes_through(judge, blow, armor) else None


def line_up_save(judge: Judge, blow: Blow, target: Target) -> Attempt | None:
    """None if there is nothing to save against, or nothing is known to save with."""
    if not (blow.means and blow.is_saved_against and target.saves_on):
        return None
    intensity, armor = blow.intensity or blow.means.rank, target.armor
    is_shielded = _meets_a_field(judge, blow, armor) or _spares_the_senses(judge, blow, armor, intensity)
    if is_shielded or passes_through(judge, blow, armor):
        return Attempt(target.saves_on, intensity, automatic=True)
    return line_up(judge, target.saves_on, intensity, karma=target.karma)


def drained(blow: Blow, wound: Harm) -> int:
    """The Health that a drain gives its user: no more than the target had."""
    is_drain = blow.means and blow.means.effect.mode is Mode.HEALTH
    return wound.taken - wound.overkill if is_drain else 0


def later_burns(judge: Judge, blow: Blow) -> list[int]:
    """The damage that acid goes on to do in each of the next two rounds."""
    if not (blow.means and blow.means.effect.mode is Mode.LINGERING):
        return []
    return [first := weaker_burn(judge, blow.damage), weaker_burn(judge, first)]


def weaker_burn(judge: Judge, damage: int) -> int:
    rank = RANKS.of(min(max(damage, 0), HIGHEST_NUMBER))
    return RANKS.shift(rank, -look_up(judge, POWER_RULES, "lingering")).number or 0


def rebound(judge: Judge, wound: Harm, charger: Target, met: Armor = NO_ARMOR) -> Harm | None:
    """What the armor that it `met` stops of a charge comes back, through the charger's own."""
    if wound.dealt == wound.taken or met.phased:
        return None
    judge.note("What the armor stopped rebounds on the attacker.")
    return wound_from(judge, Blow(Action.CHARGING, wound.dealt - wound.taken), charger)


def check_called_for(judge: Judge, blow: Blow, effect: Effect | None, wound: Harm) -> Action | None:
    """A Stun, Slam or Kill counts only when the damage at least equals the armor."""
    if effect is None or blow.only_lands:
        return None
    meaning, pierces = meaning_of(blow.action, effect), wound.pierces or (blow.through_armor and wound.armor_only)
    if meaning.extras and not pierces:
        judge.note("The damage is less than the armor, so a {} has no effect.", meaning.label)
    return meaning.extras[0] if meaning.extras and pierces else None


def rolls_by_effect(judge: Judge, attempt: Attempt) -> Counter[Effect]:
    """How many of the 100 rolls give each effect."""
    if attempt.action is None or attempt.thresholds is None:
        return Counter({Effect.HIT if attempt.automatic else Effect.MISS: HIGHEST_ROLL})
    rolls, row = Counter[Effect](), judge.read(RESULTS_TABLE, attempt.action)
    for color, count in attempt.thresholds.rolls_by_color(attempt.karma, lucky=attempt.lucky).items():
        rolls[row.cell(color)] += count
    return +rolls


def endings(
    judge: Judge, attempt: Attempt, blow: Blow, target: Target, wound: Harm
) -> dict[tuple[Effect, Effect | None], float]:
    """The chance of each pair of results: that of the roll to hit, and that of any check."""
    chances: dict[tuple[Effect, Effect | None], float] = {}
    for effect, count in rolls_by_effect(judge, attempt).items():
        called_for = check_called_for(judge, blow, effect, wound)
        if called_for is None or target.endurance is None:
            chances[effect, None] = count / HIGHEST_ROLL
            continue
        resisting = line_up(judge, target.endurance, None, called_for, target.karma)
        for ending, ways in rolls_by_effect(judge, resisting).items():
            chances[effect, ending] = count * ways / HIGHEST_ROLL**2
    return chances
