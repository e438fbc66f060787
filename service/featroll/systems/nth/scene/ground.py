"""This game's figures for the battlefield."""

from fractions import Fraction

from featroll.scenes.ground.rules import Ground, Pace, Threat, Unit
from featroll.scenes.scenery import Hazard, Thing
from featroll.scenes.words import Words
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.attempt import name_of, told
from featroll.systems.nth.injury.harm import hurt, wound_in_words
from featroll.systems.nth.ranks import TYPICAL, USELESS, number_of, rank_of
from featroll.systems.nth.scene.breaking import hurling
from featroll.systems.nth.scene.fighters import NthFighter, can_move, is_out, knock_down, let_go
from featroll.systems.nth.scene.guarding import guard_of
from featroll.systems.nth.scene.kit import kit_of, rank_for
from featroll.systems.nth.scene.moving import AREA, FLIES, YARD, field_figure, pace_of
from featroll.systems.nth.scene.plans import aimed
from featroll.systems.nth.scene.rolling import make_feat, task_of, tell_feat
from featroll.systems.nth.scene.states import PastHazard, Rescuer, Set, Snared
from featroll.systems.nth.scene.suffering import fall, harm_fields, suffer_damage, take_injury
from featroll.systems.nth.scene.tactics import threat_of, worth
from featroll.systems.nth.scene.things import harm_in, hazard_rank
from featroll.systems.nth.sheet import Sheet
from featroll.systems.nth.world.falling import landing_damage, rate_after
from featroll.systems.nth.world.intensities import plainest_material


class Areas(Ground[Sheet]):
    unit = Unit("Area", "Areas", AREA, "area")

    @property
    def reach(self) -> float:
        return field_figure(self.fight, "reach-yards") * YARD

    @property
    def flying_height(self) -> float:
        return field_figure(self.fight, "flying-areas") * AREA

    def pace(self, fighter: NthFighter) -> Pace:
        return pace_of(self.fight, fighter)

    def threat(self, attacker: NthFighter, target: NthFighter) -> Threat:
        return threat_of(self.fight, attacker, target)

    def stays_aloft(self, flier: NthFighter) -> bool:
        """A stun or a grapple in the air leaves them hanging there, and so does a snare that someone keeps up."""
        snare = flier.state(Snared)
        can_fly = any(mode in kit_of(self.fight, flier).powers.modes for mode in FLIES)
        return can_fly and not is_out(flier) and not (snare and not snare.holder)

    def has_moved(self, fighter: NthFighter, meters: float) -> None:
        fighter.lose(Set)
        let_go(self.fight, fighter)

    def has_rescued(self, fighter: NthFighter, other: NthFighter) -> None:
        if other.bystander:
            fighter.gain(Rescuer(fighter.get(Rescuer).count + 1))

    def has_left(self, fighter: NthFighter) -> None:
        fall(self.fight, fighter)

    def drop(self, fallen: float) -> float:
        return rate_after(self.fight.silent_judge, Fraction(round(fallen / YARD) + 1)).yards * YARD

    def land(self, fighter: NthFighter, fallen: float) -> None:
        fight, might = self.fight, rank_for(self.fight, fighter, "might") or USELESS
        rate = rate_after(fight.silent_judge, Fraction(max(round(fallen / YARD), 1)))
        ground = rank_of(field_figure(fight, "ground-strength"))
        _, damage = landing_damage(fight.judge, might if might.number is not None else ground, rate, ground)
        suffer_damage(fight, fighter, "fall", f"falls {self.unit.words(fallen)} to the ground", damage)
        if not is_out(fighter):
            knock_down(fighter)

    def throwing_range(self, fighter: NthFighter, thing: Thing) -> float:
        """0 too if it could hurt no foe, so that nobody walks to it in vain."""
        fight, attack = self.fight, hurling(self.fight, fighter, thing)
        if attack and any(worth(fight, fighter, aimed(fight, fighter, attack, foe)) for foe in fight.foes(fighter)):
            return (attack.weapon.areas or 0) * AREA
        return 0.0

    def check_material(self, material: str) -> None:
        plainest_material(self.fight.silent_judge, material)

    def check_intensity(self, intensity: str) -> None:
        number_of(hazard_rank(self.fight, intensity), "intensity")

    def is_harmed_by(self, fighter: NthFighter, hazard: Hazard) -> bool:
        damage = hazard_rank(self.fight, hazard.intensity).number or 0
        return guard_of(self.fight, fighter, harm_in(hazard)).lets_through(damage) > 0

    def suffer(self, fighter: NthFighter, hazard: Hazard) -> None:
        """A damaging Scene Distinction does its intensity to whoever fails an Agility FEAT."""
        fight, intensity = self.fight, hazard_rank(self.fight, hazard.intensity)
        damage, harm = intensity.number or 0, harm_in(hazard)
        if fight.is_dead(fighter) or fighter.state(PastHazard) or not self.is_harmed_by(fighter, hazard):
            return
        if not can_move(fighter):
            suffer_damage(fight, fighter, "hazard", f"is caught helpless in {hazard}", damage, harm)
            return
        rank = rank_for(fight, fighter, usual_ability(fight.judge, "terrain")) or TYPICAL
        feat = make_feat(fight, fighter, task_of(fight, fighter, rank, intensity, None), "FEAT against a hazard")
        injury = None if feat.success else hurt(fight.judge, fighter.sheet, damage, guard_of(fight, fighter, harm))
        outcome = Words("They take {}", wound_in_words(injury.wound)) if injury else "They are unhurt"
        line = told(name_of(fighter.sheet), f"braves {hazard}", feat, outcome)
        tell_feat(fight, "hazard", fighter, feat, line, **harm_fields(injury))
        if injury:
            take_injury(fight, fighter, injury)
