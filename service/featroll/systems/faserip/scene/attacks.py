"""An attack in a scene."""

from typing import NamedTuple

from featroll.core.errors import FeatrollError
from featroll.core.judge import Judge
from featroll.systems.faserip.combat.blows import (
    THROWN,
    Blow,
    Target,
    charge_damage,
    charge_shift,
    check_called_for,
    range_shift,
    rebound,
)
from featroll.systems.faserip.combat.defenses import UNDEFENDED, Defense, dodge_shift, line_up_against, with_block
from featroll.systems.faserip.feats.acting import Shifted, shift_rank
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.reports import feat_in_words
from featroll.systems.faserip.feats.results import Action, Effect
from featroll.systems.faserip.injury.armor import points_stopped
from featroll.systems.faserip.injury.reports import wound_in_words
from featroll.systems.faserip.injury.wounds import Wound, take_damage
from featroll.systems.faserip.scene.defending import react
from featroll.systems.faserip.scene.details import BlowDetails, ChargeDetails, RangedDetails, talents_in
from featroll.systems.faserip.scene.injuries import knock_out_if_spent, resist, suffer
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import OPENING, Battle, Combatant, defense_against, name, own_shift
from featroll.systems.faserip.scene.weapons import Kit, Weapon, kit_of

_PLAIN = BlowDetails()


class Prospect(NamedTuple):
    """An attack before it is rolled. `stopped` is the most that the target's armor stops."""

    column: Shifted
    attempt: Attempt
    blow: Blow
    stopped: int
    chance: float

    @property
    def damage(self) -> int:
        return max(self.blow.damage - self.stopped, 0)


class Matchup(NamedTuple):
    """All that an attack's odds depend on, but for the weapon."""

    attacker: Kit
    target: Kit
    shift: int
    defense: Defense


def matchup_of(fight: Battle, attacker: Combatant, target: Combatant, shift: int) -> Matchup:
    shift += own_shift(fight.reckoner, attacker) + attacker.amount(OPENING, target)
    return Matchup(kit_of(fight, attacker), kit_of(fight, target), shift, defense_against(target, attacker))


def prospect_of(fight: Battle, weapon: Weapon, matchup: Matchup) -> Prospect:
    """An attack with no further input. It is worked out once."""
    found: Prospect | None = fight.memo.get((weapon, matchup))
    if found is None:
        found = fight.memo[weapon, matchup] = _work_out(fight.reckoner, weapon, matchup, _PLAIN)
    return found


def _work_out(judge: Judge, weapon: Weapon, matchup: Matchup, details: BlowDetails) -> Prospect:
    action, defense = weapon.action, UNDEFENDED if details.blindsided else matchup.defense
    shift = matchup.shift + dodge_shift(judge, defense, action)
    if details.talents is None:
        shift += matchup.attacker.training.get(action, 0)
    damage = weapon.damage if details.damage is None else details.damage
    if action is Action.CHARGING:
        areas = details.areas_moved if isinstance(details, ChargeDetails) else 1
        shift, damage = shift + charge_shift(judge, areas), charge_damage(judge, damage, areas)
    column = shift_rank(judge, weapon.rank, shift)
    attempt = line_up_against(judge, column.rank, action, defense)
    armor = with_block(judge, matchup.target.armor, defense, action)
    blow = Blow(action, damage, matchup.attacker.abilities.strength, details.armor_piercing)
    return Prospect(
        column, attempt, blow, points_stopped(judge, armor, action, blow.armor_piercing), attempt.odds.success
    )


def _shift_from(fight: Battle, details: BlowDetails, attacker: Combatant, weapon: Weapon) -> int:
    """The shift from named talents and from range."""
    judge, shift = fight.judge, talents_in(fight, details, attacker, None)
    if isinstance(details, RangedDetails) and details.distance:
        power = weapon.power.rank if weapon.power else None
        reach = attacker.sheet.abilities.strength if weapon.action in THROWN else power
        try:
            shift += range_shift(judge, weapon.action, reach, details.distance)
        except FeatrollError as error:
            raise error.under("input") from None
    return shift


def attack(
    fight: Battle, attacker: Combatant, target: Combatant, weapon: Weapon, shift: int, details: BlowDetails | None
) -> None:
    judge, blindsided = fight.judge, details is not None and details.blindsided
    if details:  # any fault in them must be refused before the target is asked anything
        shift += _shift_from(fight, details, attacker, weapon)
    if not blindsided:
        react(fight, target, attacker, weapon.action, f"{weapon.name} attack")
    matchup = matchup_of(fight, attacker, target, shift)
    if details or not judge.quiet:
        prospect = _work_out(judge, weapon, matchup, details or _PLAIN)
    else:
        prospect = prospect_of(fight, weapon, matchup)
    attacker.lose(OPENING, other=target)
    feat, blow, wound = roll_feat(fight, attacker, prospect.attempt, "attack"), prospect.blow, None
    if feat.effect and feat.effect is not Effect.MISS:
        wound = take_damage(judge, blow.damage, prospect.stopped, target.sheet.points("health"))
        suffer(fight, target, wound)
    if fight.narrated:
        summary = f"{name(attacker)}'s {weapon.name} attack on {name(target)} at {prospect.column}: "
        summary += (feat_in_words(feat) if feat.roll else "evaded") + (f"; {wound_in_words(wound)}." if wound else ".")
        color = feat.color if feat.roll else None
        fight.tell("attack", attacker, summary, target=target, success=wound is not None, color=color)
    if feat.effect and wound and not fight.rules.is_dead(fight, target):
        if check := check_called_for(judge, blow, feat.effect, wound):
            resist(fight, target, check, blow, blindsided=blindsided)
        knock_out_if_spent(fight, target, wound, blow, blindsided=blindsided)
        if weapon.action is Action.CHARGING:
            _rebound(fight, attacker, wound, blow)


def _rebound(fight: Battle, charger: Combatant, wound: Wound, blow: Blow) -> None:
    back = rebound(fight.judge, wound, Target(charger.sheet.points("health"), kit_of(fight, charger).armor))
    if back and back.taken:
        suffer(fight, charger, back)
        fight.tell("damage", charger, f"The charge rebounds on {name(charger)}: {wound_in_words(back)}.")
        knock_out_if_spent(fight, charger, back, blow)
