"""The options on a fighter's Panel, with the suggested one first."""

from collections.abc import Iterator

from featroll.core.model import Model
from featroll.core.text import one_line
from featroll.scenes.prompts import Move
from featroll.systems.nth.combat.blows import ramming_damage, set_bonus
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.combat.weapons import why_unusable
from featroll.systems.nth.drama.points import point_cost
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.injury.checks import first_aid_intensity, ranks_lost
from featroll.systems.nth.injury.harm import stopped_by
from featroll.systems.nth.ranks import TYPICAL, USELESS, class_steps
from featroll.systems.nth.scene.challenges import challenges, feat_move
from featroll.systems.nth.scene.defending import block_rank
from featroll.systems.nth.scene.disarming import can_pick_up, held_weapons, in_their_hands, unready, weapons_at_hand
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute, can_act, defense, hold_of
from featroll.systems.nth.scene.kit import Attack, abilities_for, damage_rank, kit_of, points_left
from featroll.systems.nth.scene.plans import (
    COLUMNS,
    ChargeInput,
    CloseInput,
    Plan,
    RangedInput,
    ShovingInput,
    ZoneInput,
    attack_plan,
    chance_of,
    ramming_speed,
    rolled,
)
from featroll.systems.nth.scene.states import PUSHED, Disarmed, Prone, Set
from featroll.systems.nth.sheet import Aiming, Condition, Track, size

PASS: Move[Plan] = Move("pass", "Do nothing", "pass", Plan("pass"))
_PICK_UP: Move[Plan] = Move("pick-up", "Pick up their weapons", "pickUp", Plan("pickUp"))

_MANEUVER_TAKES: dict[str, type[Model]] = {"ram": ChargeInput, "shove": ShovingInput}
_TAKES: dict[Aiming, type[Model]] = {
    Aiming.FIGHTING: CloseInput,
    Aiming.SHOOT: RangedInput,
    Aiming.OBSERVE: CloseInput,
    Aiming.CUNNING: ZoneInput,
}


def offers(fight: NthFight, fighter: NthFighter) -> Iterator[Move[Plan]]:
    foes, (hold, holder) = fight.foes(fighter), hold_of(fight, fighter)
    weapons = _weapons(fight, fighter, hold)
    yield _suggested(fight, fighter, foes, weapons, hold, holder)
    moves = [
        _attack(fight, fighter, each, foe) for foe in foes for each in weapons if points_left(foe, each.weapon.track)
    ]
    if escape := _escape(fight, fighter, hold, holder):
        moves.append(escape)
    if hold is not Hold.FULL:
        moves += [move for foe in foes for move in _maneuvers(fight, fighter, foe, hold)]
        moves += _defenses(fight, fighter, foes)
        moves += _first_aid(fight, fighter)
        moves += challenges(fight, fighter, foes)
        if fighter.state(Prone) and foes:
            moves.append(Move("stand", "Stand up", "stand", Plan("stand")))
        if foes and unready(fight, fighter):
            moves.append(Move("ready", "Ready what they have Grabbed", "ready", Plan("ready")))
        if foes and can_pick_up(fight, fighter):
            moves.append(_PICK_UP)
    yield from moves
    yield from _pushes(fight, fighter, moves)
    if foes or moves:
        yield feat_move()
    yield PASS


def _suggested(
    fight: NthFight,
    fighter: NthFighter,
    foes: list[NthFighter],
    weapons: list[Attack],
    hold: Hold,
    holder: NthFighter | None,
) -> Move[Plan]:
    """Escape a full hold. Otherwise hit the weakest foe who can be hurt, as hard as can be. Then tend to allies."""
    if hold is Hold.FULL and (escape := _escape(fight, fighter, hold, holder)) and escape.chance:
        return escape
    if fighter.states and foes and hold is not Hold.FULL and _misses_a_weapon(fight, fighter, weapons):
        return _PICK_UP
    by_weakness = sorted(foes, key=lambda foe: points_left(foe, Track.HEALTH) or 0) if len(foes) > 1 else foes
    for foe in by_weakness:
        best, most = None, 0.0
        for attack in weapons:
            share = _expected_share(fight, fighter, attack, foe)
            # Damage past the last of their Health is Agony, which can kill.
            if share > most or (best and share == most and _is_lighter(fighter, attack, best)):
                best, most = attack, share
        if best:
            return _attack(fight, fighter, best, foe)
    if hold is Hold.FULL:
        return PASS
    for foe in by_weakness:
        for move in _maneuvers(fight, fighter, foe, hold):
            if move.action == "ram" and move.chance and _ram_would_hurt(fight, fighter, foe):
                return move
    return next((move for move in _first_aid(fight, fighter) if move.chance), PASS)


def _is_lighter(fighter: NthFighter, attack: Attack, other: Attack) -> bool:
    return size(damage_rank(fighter, attack)) < size(damage_rank(fighter, other))


def _misses_a_weapon(fight: NthFight, fighter: NthFighter, weapons: list[Attack]) -> bool:
    """Whether they could pick up a weapon that does more damage than any attack that they have left."""

    def most(among: list[Attack]) -> int:
        return max((damage_rank(fighter, each).number or 0 for each in among), default=0)

    return can_pick_up(fight, fighter) and most(held_weapons(fight, fighter)) > most(weapons)


def _expected_share(fight: NthFight, fighter: NthFighter, attack: Attack, foe: NthFighter) -> float:
    """The part of a foe's remaining Health or Sanity that an attack takes, on average."""
    damage, left = damage_rank(fighter, attack).number or 0, points_left(foe, attack.weapon.track)
    taken = damage - stopped_by(kit_of(fight, foe).guards[attack.weapon.track].armor, damage)
    return chance_of(fight, fighter, attack_plan(attack, foe)) * min(taken / left, 1) if left and taken else 0.0


def _ram_would_hurt(fight: NthFight, fighter: NthFighter, foe: NthFighter) -> bool:
    """Whether it does the foe more harm than its rebound does the fighter."""
    might = attribute(fighter, "might") or USELESS
    damage = ramming_damage(fight.silent_judge, might, ramming_speed(fight, fighter, might), "might")
    stopped = stopped_by(kit_of(fight, foe).guards[Track.HEALTH].armor, damage)
    return damage - stopped > stopped - stopped_by(kit_of(fight, fighter).guards[Track.HEALTH].armor, stopped)


def _weapons(fight: NthFight, fighter: NthFighter, hold: Hold) -> list[Attack]:
    weapons = weapons_at_hand(fight, fighter)
    if not fighter.states:
        return weapons
    states = {state.name for state in fighter.states if type(state) is not Disarmed}  # they may have taken another's
    free = (each for each in weapons if not (hold is Hold.FULL and each.weapon.needs_limbs))
    return [each for each in free if not why_unusable(each.weapon, states)]


def _attack(fight: NthFight, fighter: NthFighter, attack: Attack, foe: NthFighter) -> Move[Plan]:
    id, plan = f"attack:{attack.id}:{foe.id}", attack_plan(attack, foe)
    if fight.is_auto(fighter):
        return Move(id, "", "attack", plan)
    name, damage, power = name_of(foe.sheet), damage_rank(fighter, attack).number, attack.weapon.power
    how = f"Attack {name} with {one_line(power.name, 40)}" if power else f"Strike {name}"
    label = f"{how}, for {damage} damage{' to Sanity' if attack.weapon.track is Track.SANITY else ''}"
    return rolled(
        fight,
        fighter,
        plan,
        id,
        label + (" over a Zone" if attack.weapon.is_zone else ""),
        _TAKES[attack.weapon.aimed_with],
    )


def free_attacks(fight: NthFight, fighter: NthFighter, foe: NthFighter) -> Iterator[Move[Plan]]:
    """What may follow a Red Grapple: any close attack, with the best first."""
    close = [
        each
        for each in weapons_at_hand(fight, fighter)
        if each.weapon.aimed_with is Aiming.FIGHTING and points_left(foe, each.weapon.track) and can_act(fighter)
    ]
    for attack in sorted(close, key=lambda each: -_expected_share(fight, fighter, each, foe)):
        yield _attack(fight, fighter, attack, foe)
    yield PASS


def _escape(fight: NthFight, fighter: NthFighter, hold: Hold, holder: NthFighter | None) -> Move[Plan] | None:
    if hold is Hold.NONE or fight.over:
        return None
    rolls, against = abilities_for(fight, "escape")
    if attribute(fighter, rolls) is None:
        return None
    plan = Plan("escape", holder, rolls, (attribute(holder, against) if holder else None) or TYPICAL)
    return rolled(fight, fighter, plan, "escape", f"Escape from {name_of(holder.sheet) if holder else 'the hold'}")


def _maneuvers(fight: NthFight, fighter: NthFighter, foe: NthFighter, hold: Hold) -> Iterator[Move[Plan]]:
    name, might = name_of(foe.sheet), attribute(fighter, "might")
    can_run = hold is Hold.NONE and not fighter.state(Prone) and might is not None and might.number is not None
    possible = {
        "grapple": True,
        "trip": not foe.state(Prone),
        "ram": can_run,
        "shove": might is not None,
        "grab": bool(in_their_hands(fight, foe)),
    }
    for action in filter(possible.get, possible):
        rolls, against = abilities_for(fight, action)
        if attribute(fighter, rolls):
            plan, takes = Plan(action, foe, rolls, defense(foe, against)), _MANEUVER_TAKES.get(action, Effort)
            label = f"Grab a weapon from {name}" if action == "grab" else f"{action.title()} {name}"
            yield rolled(fight, fighter, plan, f"{action}:{foe.id}", label, takes)
    panels = fighter.get(Set, foe).panels
    if set_bonus(fight.judge, panels + 1) > set_bonus(fight.judge, panels):
        yield Move(f"set:{foe.id}", f"Set, to steady later attacks on {name}", "set", Plan("set", foe), foe)


def _defenses(fight: NthFight, fighter: NthFighter, foes: list[NthFighter]) -> Iterator[Move[Plan]]:
    """A Dodge on one's own Panel is against the best rank that any foe attacks with."""
    if not foes:
        return
    ranks = (
        attribute(foe, each.rolls) for foe in foes for each in weapons_at_hand(fight, foe) if not each.weapon.is_zone
    )
    best = max((rank for rank in ranks if rank), key=size, default=TYPICAL)
    if attribute(fighter, rolls := usual_ability(fight.judge, "dodge")):
        yield rolled(fight, fighter, Plan("dodge", None, rolls, best), "dodge", "Dodge until their next Panel")
    if block_rank(fight, fighter):
        yield Move("block", "Stand ready to Block until their next Panel", "block", Plan("block"))


def _first_aid(fight: NthFight, fighter: NthFighter) -> Iterator[Move[Plan]]:
    """For allies, and once the fight is over for anyone who is dying."""
    for each in fight.fighters:
        conditions = each.sheet.conditions
        if not conditions or each is fighter or Condition.DEAD in conditions:
            continue
        asleep = Condition.UNCONSCIOUS in conditions and not fight.over
        if (Condition.DYING in conditions or asleep) and (fight.over or fight.side_of(each) == fight.side_of(fighter)):
            rolls = usual_ability(fight.judge, "first-aid")
            if attribute(fighter, rolls):
                plan = Plan("firstAid", each, rolls, first_aid_intensity(fight.judge, ranks_lost(each.sheet)))
                yield rolled(fight, fighter, plan, f"first-aid:{each.id}", f"Give First Aid to {each}")


def _uses(plan: Plan, name: str) -> bool:
    """Whether a plan rolls an attribute, or does that attribute's damage."""
    return plan.action in COLUMNS and (
        name in (plan.rolls, plan.attack and plan.attack.force) or (name == "might" and plan.action in ("ram", "shove"))
    )


def _can_push(fight: NthFight, fighter: NthFighter, name: str) -> bool:
    rank, points = attribute(fighter, name), fighter.sheet.drama_points
    rested = rank and not class_steps(rank) and not fighter.state(PUSHED[name])
    return bool(rested) and points is not None and points >= point_cost(fight.judge)


def pushed_actions(fight: NthFight, fighter: NthFighter, name: str) -> Iterator[Move[Plan]]:
    """What an attribute may be Pushed for. PASS stands for nothing, if the Judge's edit has left nothing."""
    moves = [move for move in offers(fight, fighter) if _uses(move.value, name)]
    yield from [*moves, feat_move(name)] if moves and _can_push(fight, fighter, name) else [PASS]


def _pushes(fight: NthFight, fighter: NthFighter, moves: list[Move[Plan]]) -> Iterator[Move[Plan]]:
    for name in PUSHED:
        if _can_push(fight, fighter, name) and any(_uses(move.value, name) for move in moves):
            yield Move(
                f"push:{name}",
                f"Spend a Drama Point to Push {name.title()}, and then act",
                "push",
                Plan("push", rolls=name),
                spends=True,
            )
