"""An act as a prompt offers it: its id, its label, its chance and the input that it takes."""

from featroll.core.text import one_line
from featroll.mechanics.powers.model import Mode, PowerKind
from featroll.scenes.prompts import Move
from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.combat.afflictions import IN_WORDS
from featroll.systems.faserip.combat.multiple import line_up_several, rank_for_several
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.stunts import stunt_cost
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.scene.acts import DEFENDS, WRESTLES, Act, SoFar, Verb
from featroll.systems.faserip.scene.attacks import Prospect, matchup_of, others_caught, placed, prospect_of
from featroll.systems.faserip.scene.combatants import Battle, Combatant, own_shift
from featroll.systems.faserip.scene.defending import chance_to_defend
from featroll.systems.faserip.scene.details import BlowDetails, ChargeDetails, Details, RangedDetails, talents_in
from featroll.systems.faserip.scene.feats import FeatDetails
from featroll.systems.faserip.scene.footing import Footwork
from featroll.systems.faserip.scene.kit import Weapon, key_of, kit_of, slug
from featroll.systems.faserip.scene.powers import line_up_own_stunt
from featroll.systems.faserip.scene.states import Snared
from featroll.systems.faserip.scene.things import line_up_break, snare_strength
from featroll.systems.faserip.scene.wrestling import line_up_wrestling
from featroll.systems.faserip.world.materials import material_strength

_LABELS = {Verb.PASS: "Pass", Verb.FEAT: "Roll an ability or a power, for the Judge to rule on"}
_SWITCHING: dict[Mode | None, tuple[str, str]] = {
    Mode.INVISIBLE: ("Become visible", "Turn invisible"),
    Mode.PHASED: ("Become solid", "Phase"),
    Mode.GROWTH: ("Return to normal size", "Grow"),
    Mode.SHRINKING: ("Return to normal size", "Shrink"),
}


def move_of(ground: Footwork, fighter: Combatant, act: Act, so_far: SoFar) -> Move[Act] | None:
    """None for an attack that cannot be made on that target. Nobody reads a move that is played on auto."""
    fight, verb, target = ground.fight, act.verb, act.target
    move = Move("", "", verb.value, act, target, to=act.spot, thing=act.thing.id if act.thing else None)
    if fight.is_auto(fighter):
        return move
    move.id = ":".join(part for part in (verb, _key(act), target and target.id) if part)
    move.label = _LABELS.get(verb) or (f"{verb.title()} {target}" if target else verb.title())
    move.power = act.power.name if act.power else act.weapon.power if act.weapon else None
    if verb in (Verb.ATTACK, Verb.THROW) and act.weapon:
        return _as_attack(ground, fighter, move, act.weapon, so_far)
    if verb in (Verb.POWER, Verb.STUNT, Verb.HEAL):
        _as_power(fight, fighter, move)
    else:
        _as_feat(fight, fighter, move)
    return move


def _key(act: Act) -> str | None:
    if act.weapon:
        return act.weapon.key.removeprefix("throw:")
    if act.verb is Verb.BREAK:
        return act.thing.id if act.thing else "snare"
    if act.verb is Verb.STUNT and act.power:
        return slug(slug("", act.power.name), act.power.stunt or "").removeprefix("-")
    if act.verb is Verb.POWER and act.power:
        return key_of(act.power).removeprefix("power-") + ("" if act.number else ":off")
    return str(act.number) if act.number else None


def _as_attack(
    ground: Footwork, fighter: Combatant, move: Move[Act], weapon: Weapon, so_far: SoFar
) -> Move[Act] | None:
    fight, act = ground.fight, move.value
    if (target := act.target) is None:
        move.label = f"Hurl {act.hurled} away"
        return move
    matchup = matchup_of(fight, fighter, target, so_far.shift(fight))
    prospect = prospect_of(fight, weapon, placed(ground, matchup, weapon, fighter.at, act.spot or fighter.at, target))
    if prospect is None:
        return None
    others = [each for each in others_caught(ground, fighter, target, weapon) if not each.hidden]
    also = f", catching {others[0] if len(others) == 1 else f'{len(others)} others'} too" if others else ""
    if act.verb is Verb.THROW:
        move.label = Words("Throw {} at {}{}", weapon.name, target, Secret(" for {} damage", prospect.damage))
    else:
        move.label = Words("{}{}", _attack_label(target, weapon, prospect), also)
    move.chance, move.shifts, move.takes = prospect.chance, True, BlowDetails
    move.chance_of = "that it takes hold" if prospect.save else None
    if not fight.position.mapped and act.verb is Verb.ATTACK:  # on a map, the distance is known
        move.takes = (
            ChargeDetails if weapon.action is Action.CHARGING else RangedDetails if weapon.limit else move.takes
        )
    return move


def _attack_label(target: Combatant, weapon: Weapon, prospect: Prospect) -> Words:
    means, damage = weapon.means, Secret(" for {} damage", prospect.damage)
    if means is None:
        return Words("Attack {} ({}){}", target, weapon.name, damage)
    if not means.only_lands:
        return Words("Attack {} ({}, {}){}", target, weapon.name, weapon.action.label.lower(), damage)
    effect = means.effect
    if effect.mode is Mode.HEALTH:
        return Words("Drain {} ({}){}", target, weapon.name, damage)
    if effect.state:
        return Words("Leave {} {} ({})", target, IN_WORDS[effect.state], weapon.name)
    return Words("{} {} ({})", "Snare" if effect.kind is PowerKind.SNARE else "Take a power from", target, weapon.name)


def _as_power(fight: Battle, fighter: Combatant, move: Move[Act]) -> None:
    act, judge = move.value, fight.silent_judge
    if (power := act.power) is None:
        return
    name, mode = one_line(power.name, 30), power.effect.mode
    if act.verb is Verb.STUNT:
        move.label = f"Try the stunt {one_line(power.stunt or '', 30)} ({name}), for {stunt_cost(judge)} Karma"
        move.chance = line_up_own_stunt(judge, fighter, act.number, 0)[2].odds.success
        move.spends = move.shifts = move.open_odds = True
    elif act.verb is Verb.HEAL:
        move.label = f"Heal {act.target} ({name})"
    elif mode in _SWITCHING:
        move.label = f"{_SWITCHING[mode][act.number]} ({name}), and then act"
    elif mode is Mode.FINDS_WEAKNESS:
        move.label, move.open_odds = f"Find a weakness in {act.target} ({name})", True
        move.chance = line_up(judge, power.rank).odds.success
    elif act.target:
        move.label = f"Shield {act.target} ({name})"
    else:
        move.label = f"Blend in ({name})" if mode is Mode.BLENDING else f"Raise the force field ({name})"


def _as_feat(fight: Battle, fighter: Combatant, move: Move[Act]) -> None:
    act, judge = move.value, fight.silent_judge
    verb, target = act.verb, act.target
    if verb in WRESTLES:
        shift = 0 if act.weapon else talents_in(fight, None, fighter, WRESTLES[verb])
        attempt = line_up_wrestling(fight, judge, fighter, target, shift, act.weapon)[1]
        move.chance, move.takes = attempt.odds.success, Details
        if act.weapon or fighter.has(Snared):
            move.label = f"Grapple {target} ({act.weapon.name})" if act.weapon else "Break out of the snare"
    elif verb in DEFENDS:
        move.chance, move.takes = chance_to_defend(fight, fighter, DEFENDS[verb]), Details
        move.chance_of, move.open_odds = "of Green or better", True
    elif verb is Verb.ATTACKS:
        fighting = rank_for_several(judge, kit_of(fight, fighter).form) or RANKS[0]
        attempt = line_up_several(judge, RANKS.shift(fighting, own_shift(judge, fighter)), act.number)
        move.label, move.open_odds = f"Try for {act.number} attacks", True
        move.chance, move.takes = attempt.odds.success, Details
    elif verb is Verb.BREAK and act.tool:
        material = (
            material_strength(judge, act.thing.material or "") if act.thing else snare_strength(target or fighter)
        )
        means = f" ({act.tool.weapon.name})" if act.tool.weapon.means else ""
        move.label, move.power = f"Break {act.thing or f'the snare on {target}'}{means}", act.tool.weapon.power
        move.chance, move.shifts = line_up_break(judge, fighter, act.tool, material, 0).odds.success, True
    elif verb is Verb.FEAT:
        move.takes = FeatDetails
    move.shifts = move.shifts or move.takes is not None
