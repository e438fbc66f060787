"""What the ground asks of the Advanced Set: who threatens whom, and what falls and hazards do."""

from featroll.mechanics.figures import look_up
from featroll.mechanics.names import words_of
from featroll.mechanics.powers.damage import TYPE_OF_WORD, DamageType
from featroll.mechanics.powers.model import Mode
from featroll.scenes.ground.rules import Threat
from featroll.scenes.scenery import Hazard, Thing
from featroll.scenes.words import Words
from featroll.systems.faserip.combat.blows import Blow
from featroll.systems.faserip.combat.planning import charge_damage
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import BATTLEFIELD
from featroll.systems.faserip.injury.armor import NO_ARMOR, guard_against
from featroll.systems.faserip.known_powers import points_of
from featroll.systems.faserip.ranks import RANKS, number_of
from featroll.systems.faserip.scene.combatants import Combatant, can_move, let_go
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.injuries import hurt, wound_to
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.states import HOLDS, Blended, Rescuer, Stunned
from featroll.systems.faserip.scene.things import missile
from featroll.systems.faserip.scene.wording import at_rank
from featroll.systems.faserip.scene.worth import threat_of
from featroll.systems.faserip.world.materials import material_strength

_HAZARD_WORDS = TYPE_OF_WORD | dict.fromkeys(("blaze", "inferno"), DamageType.FIRE) | {"smoke": DamageType.TOXIN}
_WATERS = frozenset(words_of("water flood floodwater river rapids sea tide undertow whirlpool"))


class Battlefield(Footwork):
    def threat(self, attacker: Combatant, target: Combatant) -> Threat:
        return threat_of(self.fight, attacker, target)

    def throwing_range(self, fighter: Combatant, thing: Thing) -> float:
        weapon = missile(self.fight, fighter, thing)
        return weapon.limit if weapon else 0.0

    def has_moved(self, fighter: Combatant, meters: float) -> None:
        """A jump by Teleportation takes a FEAT, and a failure costs their next turn."""
        fight = self.fight
        fighter.lose(Blended)
        kit = kit_of(fight, fighter)
        power = kit.power(Mode.TELEPORTING)
        if not power or fighter.flying or meters <= self.walk(kit) or self.pace(fighter).run_power != power.name:
            return
        feat = roll_feat(fight, fighter, line_up(fight.judge, power.rank), f"{power.name} FEAT")
        if not feat.success:
            fighter.gain(Stunned(last_round=fight.round + 1))
        fight.tell(
            "check",
            fighter,
            "{}'s {} FEAT{}: {}; {}.",
            fighter,
            power.name,
            at_rank(power.rank),
            roll_in_words(feat),
            "a clean jump" if feat.success else "arrives too dazed to act",
            success=feat.success,
            color=feat.color,
            power=power.name,
            states=[None if feat.success else Stunned],
        )

    def has_rescued(self, fighter: Combatant, other: Combatant) -> None:
        if other.bystander:
            fighter.gain(Rescuer(fighter.get(Rescuer).rescues + 1))

    def has_left(self, fighter: Combatant) -> None:
        fighter.lose(*HOLDS)
        let_go(self.fight, fighter, minds=True)

    def land(self, fighter: Combatant, fallen: float) -> None:
        """A charge against concrete, with each floor as an area. Endurance counts for no more than the concrete."""
        fight, judge = self.fight, self.fight.judge
        floors = min(int(fallen / self.floor), look_up(judge, BATTLEFIELD, "fastest-fall"))
        if not floors or fight.is_dead(fighter):
            fight.tell("fall", fighter, "{} drops to the ground.", fighter, distance=round(fallen, 2))
            return
        softer = min(fighter.sheet.score("endurance"), material_strength(judge, "concrete"), key=points_of)
        blow = Blow(Action.CHARGING, charge_damage(judge, softer, NO_ARMOR, floors))
        line = Words("{} hits the ground after a fall of {}", fighter, self.unit.words(fallen))
        hurt(fight, fighter, None, blow, line, action="fall", distance=fallen)

    def check_material(self, material: str) -> None:
        material_strength(self.judge, material)

    def check_intensity(self, intensity: str) -> None:
        number_of(RANKS.parse(intensity), "")

    def suffer(self, fighter: Combatant, hazard: Hazard) -> None:
        """Its name says what it is made of, for resistances."""
        fight = self.fight
        if fight.is_dead(fighter):
            return
        harm = next(filter(None, map(_HAZARD_WORDS.get, words_of(hazard.name))), None)
        kit = kit_of(fight, fighter)
        if not harm and _WATERS & {*words_of(hazard.name)} and can_move(fighter) and (fins := kit.power(Mode.SWIMMING)):
            fight.tell("hazard", fighter, "{} swims through {}.", fighter, hazard, power=fins.name, damage=0)
            return
        guard = guard_against(fight.judge, kit.armor, None, harm)
        wound = wound_to(fight, fighter, points_of(RANKS.parse(hazard.intensity)), guard)
        line = Words("{} is caught in {}", fighter, hazard)
        hurt(fight, fighter, wound, Blow(Action.ENERGY, wound.dealt), line, action="hazard")
