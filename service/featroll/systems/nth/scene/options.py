"""The options that attack, wrestle, defend and give First Aid."""

from collections.abc import Iterator

from featroll.core.model import Model
from featroll.core.text import listed, one_line
from featroll.mechanics.powers.model import Inflicted
from featroll.scenes.ground.moving import spot_for
from featroll.scenes.points import Point
from featroll.scenes.prompts import Move
from featroll.systems.nth.combat.blows import set_bonus
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.combat.splitting import share_of
from featroll.systems.nth.combat.weapons import why_unusable
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.injury.checks import first_aid_intensity, ranks_lost
from featroll.systems.nth.ranks import RANKS, TYPICAL, Rank, rank_of
from featroll.systems.nth.scene.breaking import missiles
from featroll.systems.nth.scene.defending import block_rank
from featroll.systems.nth.scene.disarming import borrowed_powers, in_their_hands, weapons_at_hand
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute, defense, ground_of, hold_of
from featroll.systems.nth.scene.inputs import ChargeInput, CloseInput, RangedInput, ShovingInput, ZoneInput
from featroll.systems.nth.scene.kit import Attack, abilities_for, damage_rank, rank_for
from featroll.systems.nth.scene.moving import arms_reach
from featroll.systems.nth.scene.plans import Plan, plan_for, rolled, zone_victims
from featroll.systems.nth.scene.states import Dazzled, Disarmed, Phased, Prone, Set, Snared
from featroll.systems.nth.sheet import Aiming, Condition, Track, size

STAND: Move[Plan] = Move("stand", "Stand up", "stand", Plan("stand"))
PICK_UP: Move[Plan] = Move("pick-up", "Pick up their weapons", "pickUp", Plan("pickUp"))

_MANEUVER_TAKES: dict[str, type[Model]] = {"ram": ChargeInput, "shove": ShovingInput}
_TAKES: dict[Aiming, type[Model]] = {
    Aiming.FIGHTING: CloseInput,
    Aiming.SHOOT: RangedInput,
    Aiming.OBSERVE: CloseInput,
    Aiming.CUNNING: ZoneInput,
}
_AIMS = {
    Inflicted.UNCONSCIOUS: "knock them out",
    Inflicted.BLIND: "blind them",
    Inflicted.POWERLESS: "take their powers",
    Inflicted.TRANSFORMED: "transform them",
    Inflicted.CONTROLLED: "control them",
    Inflicted.AFRAID: "terrify them",
    Inflicted.CALMED: "calm them",
}


def weapons_of(fight: NthFight, fighter: NthFighter, hold: Hold) -> list[Attack]:
    weapons = weapons_at_hand(fight, fighter)
    if fighter.sheet.powers:
        weapons = weapons + borrowed_powers(fight, fighter)
    if not fighter.states:
        return weapons
    states = {state.name for state in fighter.states if type(state) is not Disarmed}  # they may have taken another's
    if Dazzled.name in states:
        states.add(Condition.BLINDED)
    free = (each for each in weapons if not (hold is Hold.FULL and each.weapon.needs_limbs))
    return [each for each in free if not why_unusable(each.weapon, states)]


def throws_of(fight: NthFight, fighter: NthFighter, hold: Hold) -> list[tuple[Attack, Point]]:
    return [each for each in missiles(fight, fighter) if hold is not Hold.FULL or each[0].by]


def attack_plans(
    fight: NthFight, fighter: NthFighter, weapons: list[Attack], throws: list[tuple[Attack, Point]], foe: NthFighter
) -> list[Plan]:
    plans = [plan_for(fight, fighter, each, foe) for each in weapons]
    plans += [plan_for(fight, fighter, each, foe, spot) for each, spot in throws if each.missile is not foe]
    return [plan for plan in plans if plan]


def damage_of(fight: NthFight, fighter: NthFighter, plan: Plan, attack: Attack) -> Rank:
    """What a hit would do, as `plan_attack` will find it."""
    damage = damage_rank(fight, fighter, attack)
    if plan.others:
        damage = share_of(fight.silent_judge, damage, len(plan.others) + 1)
    if plan.shot.point_blank and attack.weapon.hurts:
        return RANKS.shift(damage, figure_of(fight.judge, "point-blank-damage"))
    return damage


def attack_move(fight: NthFight, fighter: NthFighter, plan: Plan) -> Move[Plan]:
    attack, foe = plan.attack, plan.target
    assert attack
    assert foe
    if attack.missile:
        plan = plan._replace(thing=None if attack.missile in fight.fighters else attack.id)
    id = f"split:{attack.id}" if plan.others else f"{plan.action}:{attack.id}:{foe.id}"
    if fight.is_auto(fighter):
        return Move(id, "", plan.action, plan, foe, to=plan.to, thing=plan.thing)
    return rolled(
        fight, fighter, plan, id, _attack_label(fight, fighter, plan, attack, foe), _TAKES[attack.weapon.aimed_with]
    )


def _attack_label(fight: NthFight, fighter: NthFighter, plan: Plan, attack: Attack, foe: NthFighter) -> str:
    weapon, name, how = attack.weapon, name_of(foe.sheet), one_line(attack.weapon.name or "", 60)
    harm = f"for {damage_of(fight, fighter, plan, attack).number} damage{' to Sanity' * (weapon.track is Track.SANITY)}"
    if plan.others:
        return f"Split {how or 'a blow'} among {listed(map(str, (foe, *plan.others)), 'and')}, {harm} each"
    if attack.missile:
        return f"Throw {attack.missile} at {name}, {harm}"
    if weapon.affliction:
        label = f"Use {how} on {name}, to {_AIMS[weapon.affliction.state]}"
    elif weapon.snares:
        label = f"Snare {name} with {how}"
    else:
        label = f"Attack {name} with {how}, {harm}" if how else f"Strike {name}, {harm}"
    if not weapon.is_zone:
        return label + " at point-blank range" * weapon.point_blank
    inside = zone_victims(fight, fighter, attack, plan.to or fighter.at) if fight.position.mapped else []
    others = [str(each) for each in inside if each is not foe and not each.hidden]
    if not others:
        return f"{label} over a Zone"
    crowd = listed(others, "and") if len(others) <= 3 else f"{len(others)} others"
    return f"{label} over a Zone that also takes in {crowd}"


def escape_move(fight: NthFight, fighter: NthFighter) -> Move[Plan] | None:
    (hold, holder), snare = hold_of(fight, fighter), fighter.state(Snared)
    if hold is Hold.NONE or fight.over:
        return None
    rolls, against = abilities_for(fight, "escape")
    if rank_for(fight, fighter, rolls, "escape") is None:
        return None
    grip = rank_of(snare.strength) if snare else rank_for(fight, holder, against) if holder else None
    label = f"Escape from {name_of(holder.sheet) if holder else 'the snare' if snare else 'the hold'}"
    return rolled(fight, fighter, Plan("escape", holder, rolls, grip or TYPICAL), "escape", label)


def ram_plan(fight: NthFight, fighter: NthFighter, foe: NthFighter) -> Plan | None:
    """A Ram may take their whole move."""
    might = rank_for(fight, fighter, "might")
    if hold_of(fight, fighter)[0] is not Hold.NONE or fighter.state(Prone) or might is None or might.number is None:
        return None
    spot = None if foe.state(Phased) else spot_for(ground_of(fight), fighter, foe, share=1.0)
    return _maneuver(fight, fighter, "ram", foe, spot) if spot else None


def _maneuver(fight: NthFight, fighter: NthFighter, action: str, foe: NthFighter, spot: Point) -> Plan | None:
    rolls, against = abilities_for(fight, action)
    to = None if spot == fighter.at else spot
    return Plan(action, foe, rolls, defense(foe, against), None, to) if attribute(fighter, rolls) else None


def maneuver_move(fight: NthFight, fighter: NthFighter, plan: Plan, foe: NthFighter) -> Move[Plan]:
    action, name = plan.action, name_of(foe.sheet)
    label = f"Grab a weapon from {name}" if action == "grab" else f"{action.title()} {name}"
    return rolled(fight, fighter, plan, f"{action}:{foe.id}", label, _MANEUVER_TAKES.get(action, Effort))


def maneuvers(fight: NthFight, fighter: NthFighter, foe: NthFighter) -> Iterator[Move[Plan]]:
    spot = None if foe.state(Phased) else spot_for(ground_of(fight), fighter, foe, arms_reach(fight, fighter))
    is_snared = foe.state(Snared)

    def close(action: str, possible: object) -> Plan | None:
        return _maneuver(fight, fighter, action, foe, spot) if spot and possible else None

    plans = (
        close("grapple", not is_snared),
        close("trip", not (foe.state(Prone) or foe.flying)),
        ram_plan(fight, fighter, foe),
        close("shove", attribute(fighter, "might")),
        close("grab", in_their_hands(fight, foe)),
    )
    yield from (maneuver_move(fight, fighter, plan, foe) for plan in plans if plan)
    panels = fighter.get(Set, foe).panels
    if set_bonus(fight.judge, panels + 1) > set_bonus(fight.judge, panels):
        label = f"Set, to steady later attacks on {name_of(foe.sheet)}"
        yield Move(f"set:{foe.id}", label, "set", Plan("set", foe), foe)


def defenses(fight: NthFight, fighter: NthFighter, foes: list[NthFighter]) -> Iterator[Move[Plan]]:
    """A Dodge on one's own Panel is against the best rank that any foe attacks with."""
    if not foes:
        return
    ranks = (
        attribute(foe, each.rolls) for foe in foes for each in weapons_at_hand(fight, foe) if not each.weapon.is_zone
    )
    best = max((rank for rank in ranks if rank), key=size, default=TYPICAL)
    if rank_for(fight, fighter, rolls := usual_ability(fight.judge, "dodge"), "dodge"):
        yield rolled(fight, fighter, Plan("dodge", None, rolls, best), "dodge", "Dodge until their next Panel")
    if block_rank(fight, fighter):
        yield Move("block", "Stand ready to Block until their next Panel", "block", Plan("block"))


def patients_of(fight: NthFight, fighter: NthFighter) -> Iterator[NthFighter]:
    """Allies and bystanders, and once the fight is over anyone who is dying."""
    for each in fight.fighters:
        conditions = each.sheet.conditions
        if not conditions or each is fighter or Condition.DEAD in conditions or not each.present:
            continue
        needs_it = Condition.DYING in conditions or (Condition.UNCONSCIOUS in conditions and not fight.over)
        is_ours = fight.over or each.bystander or fight.side_of(each) == fight.side_of(fighter)
        if needs_it and is_ours and attribute(fighter, usual_ability(fight.judge, "first-aid")):
            yield each


def first_aid(fight: NthFight, fighter: NthFighter) -> Iterator[Move[Plan]]:
    for each in patients_of(fight, fighter):
        if spot := spot_for(ground_of(fight), fighter, each):
            rolls, intensity = (
                usual_ability(fight.judge, "first-aid"),
                first_aid_intensity(fight.judge, ranks_lost(each.sheet)),
            )
            plan = Plan("firstAid", each, rolls, intensity, None, None if spot == fighter.at else spot)
            yield rolled(fight, fighter, plan, f"first-aid:{each.id}", f"Give First Aid to {each}")
