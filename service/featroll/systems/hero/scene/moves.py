"""Each thing that can be done in a Phase, as the move that plays it."""

from collections.abc import Callable
from dataclasses import replace
from math import dist
from typing import Any

from featroll.core.text import listed
from featroll.scenes.ground.moves import Deed
from featroll.scenes.ground.moving import go, way_to_meet
from featroll.scenes.points import SLACK, Point
from featroll.scenes.prompts import Decision, Move
from featroll.scenes.scenery import Thing
from featroll.systems.hero.combat.plans import Plan
from featroll.systems.hero.scene.actions import (
    first_aid_check,
    give_aid,
    heal,
    pay,
    recover,
    stabilize,
    switch_off,
    switch_on,
    wait,
)
from featroll.systems.hero.scene.adjusting import Adjuster
from featroll.systems.hero.scene.attacking import make_attack
from featroll.systems.hero.scene.blows import BlowAttack, Hurl, ThrownThing
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.feats import Feat, try_feat
from featroll.systems.hero.scene.hindrances import WallAttack
from featroll.systems.hero.scene.holding_back import AmountUsed, DiceUsed
from featroll.systems.hero.scene.holds import Grab, slam, squeeze, strike_obstacle, struggle, teleport_out
from featroll.systems.hero.scene.impacts import toughness
from featroll.systems.hero.scene.names import at_its_strength, power_id, short
from featroll.systems.hero.scene.obstacles import Obstacle
from featroll.systems.hero.scene.parrying import Defense, defend
from featroll.systems.hero.scene.presence import dice_of, presence_attack
from featroll.systems.hero.scene.shots import Shot, declare
from featroll.systems.hero.scene.states import Rushing
from featroll.systems.hero.scene.things import strike_thing
from featroll.systems.hero.scene.worth import body_odds
from featroll.systems.hero.sheet import OwnedPower

# A move's value plays it, and says True if the Phase is still theirs to use.
Play = Callable[[Decision[Any]], bool | None]
_MOST_TO_SEARCH = 30  # combatants. In a larger fight, a label does not say who else an area would catch


def attack(shot: Shot) -> Move[Play]:
    used, user, foe = shot.attack, shot.user, shot.foe

    def play(decision: Decision[Any]) -> bool:
        return not make_attack(declare(shot._replace(spot=user.fighter.at), decision))

    move: Move[Play] = Move(
        f"{used.action}:{used.id}:{foe.fighter.id}", "", used.action, play, foe.fighter, to=shot.spot
    )
    move.thing = used.thing.id if isinstance(used, ThrownThing) else None
    if user.fight.is_auto(user.fighter):  # nobody is shown their options
        return move
    what = f"Throw {used.label} at" if isinstance(used, Hurl) else f"{used.label[0].upper()}{used.label[1:]} on"
    move.label = f"{what} {foe.name}{_also_caught(shot)}, for {used.plan.end:,} END"
    move.chance, move.shifts, move.takes, move.power = shot.odds, True, used.takes, used.power
    return move


def _also_caught(shot: Shot) -> str:
    fight = shot.user.fight
    if not shot.attack.plan.area or not fight.position.mapped or len(fight.fighters) > _MOST_TO_SEARCH:
        return ""
    caught = (each.victim for each in shot.caught(shot.foe.fighter.at))
    names = [each.name for each in caught if each is not shot.foe and not each.fighter.hidden]
    return f", catching {listed(names, 'and') if len(names) < 4 else f'{len(names)} others'} too" if names else ""


def break_out(user: Contender, obstacle: Obstacle, blow: BlowAttack, spot: Point | None = None) -> Move[Play]:
    kind, screen, inside = "wall" if obstacle.maker else "entangle", obstacle.screen, obstacle.inside
    chance = body_odds(user.kit, blow.strike.blow).chance(lambda body: screen.after(body) is None)
    what = "Break out" if inside is user else f"Strike {obstacle}"
    return Move(
        f"break:{kind}:{blow.id}:{inside.fighter.id}",
        f"{what} with {blow.label}, for {blow.plan.end:,} END",
        "break",
        lambda _: strike_obstacle(user, obstacle, blow),
        None if inside is user else inside.fighter,
        chance,
        power=blow.power,
        to=spot,
    )


def break_thing(user: Contender, thing: Thing, blow: BlowAttack, spot: Point) -> Move[Play]:
    tough = toughness(user, thing)
    assert tough
    chance = body_odds(user.kit, blow.strike.blow).chance(
        lambda body: body > tough.defense and body + thing.damage >= sum(tough)
    )
    label = f"Break {thing} with {blow.label}, for {blow.plan.end:,} END"
    move: Move[Play] = Move(
        f"break:{thing.id}", label, "break", lambda _: strike_thing(user, thing, blow), chance=chance
    )
    return replace(move, power=blow.power, to=spot, thing=thing.id, open_odds=True)


def escape(user: Contender, holder: Contender, own: BlowAttack, grab: Grab) -> Move[Play]:
    assert grab.plan.strike
    grip = grab.plan.strike.blow
    margins = body_odds(user.kit, own.strike.blow).combine(
        body_odds(user.kit, grip), lambda mine, theirs: mine - theirs
    )
    label, chance = f"Break free of {holder.name}, for {own.plan.end:,} END", margins.chance(lambda margin: margin >= 0)
    return Move("escape", label, "escape", lambda _: struggle(user, holder, own, grip), chance=chance)


def teleport(user: Contender, power: OwnedPower, end: int) -> Move[Play]:
    id, label = f"escape:{power_id(user.hero, power)}", f"Teleport free, for {end:,} END"
    return Move(id, label, "escape", lambda _: teleport_out(user, power, end), power=power.label)


def crush(user: Contender, foe: Contender, blow: BlowAttack) -> Move[Play]:
    label = f"Squeeze {foe.name} with {blow.label}, for {blow.plan.end:,} END"
    return Move(
        f"squeeze:{foe.fighter.id}", label, "squeeze", lambda _: squeeze(user, foe, blow), foe.fighter, power=blow.power
    )


def hurl(user: Contender, foe: Contender, blow: BlowAttack, inches: int) -> Move[Play]:
    label = f"Throw {foe.name} down with {blow.label}, for {blow.plan.end:,} END"
    return Move(
        f"throw:{foe.fighter.id}",
        label,
        "throw",
        lambda _: slam(user, foe, blow, inches),
        foe.fighter,
        power=blow.power,
    )


def shelter(user: Contender, friend: Contender, wall: WallAttack) -> Move[Play]:
    def play(_: Decision[Any]) -> None:
        pay(user, wall.plan.end)
        wall.hit(user, friend)

    label = f"{wall.label} around {friend.name}, for {wall.plan.end:,} END a Phase"
    return Move(f"protect:{wall.id}:{friend.fighter.id}", label, "protect", play, friend.fighter, power=wall.power)


def aid(user: Contender, friend: Contender, use: Adjuster, spot: Point) -> Move[Play]:
    def play(decision: Decision[Any]) -> None:
        give_aid(user, friend, use, decision.given(DiceUsed))

    id, label = f"aid:{use.id}:{friend.fighter.id}", f"{use.label} on {friend.name}, for {use.plan.end:,} END"
    return Move(id, label, "aid", play, friend.fighter, takes=DiceUsed, power=use.plan.label, to=spot)


def mend(user: Contender, friend: Contender, plan: Plan[OwnedPower], spot: Point) -> Move[Play]:
    def play(decision: Decision[Any]) -> None:
        heal(user, friend, plan, decision.given(DiceUsed))

    id = f"heal:{power_id(user.hero, plan.weapon)}:{friend.fighter.id}"
    label = f"{short(plan.label)} ({plan.dice}) on {friend.name}, for {plan.end:,} END"
    return Move(id, label, "heal", play, friend.fighter, takes=DiceUsed, power=plan.label, to=spot)


def first_aid(user: Contender, patient: Contender, spot: Point) -> Move[Play]:
    def play(decision: Decision[Any]) -> None:
        stabilize(user, patient, decision.shift)

    id, chance = f"stabilize:{patient.fighter.id}", first_aid_check(user.kit.judge, user, patient).odds
    return Move(id, f"Paramedics on {patient.name}", "stabilize", play, patient.fighter, chance, shifts=True, to=spot)


def guard(user: Contender, defense: Defense) -> Move[Play]:
    def play(_: Decision[Any]) -> None:
        pay(user)
        defend(user, defense)

    return Move(defense.id, defense.name, defense.id, play, power=defense.power.label if defense.power else None)


def overawe(user: Contender, foes: list[Contender]) -> Move[Play]:
    def play(decision: Decision[Any]) -> bool:
        presence_attack(user, foes, decision.shift)
        return True

    return Move(
        "presence", f"Presence Attack ({dice_of(user.kit)}), which takes no time", "presence", play, shifts=True
    )


def rush(user: Contender, foe: Contender) -> Move[Deed] | None:
    """A move at non-combat speed, for a foe who is more than a full move off. It costs the END of a combat move."""
    ground, fighter, kit = user.ground, user.fighter, user.kit
    pace = ground.pace(fighter)
    fast = pace._replace(run=pace.run * kit.on_foot.multiple, fly=pace.fly * (kit.in_flight or kit.on_foot).multiple)
    way = way_to_meet(fighter, fast, foe.fighter, short=ground.reach)
    if user.is_hurried or way.cost <= max(pace.run, pace.fly) + SLACK:
        return None
    combat_speed = pace.fly if way.flies else pace.run

    def play(_: Decision[Any]) -> bool:
        go(ground, fighter, way.to, why=f"toward {foe.name}, flat out", cost=way.cost * combat_speed / way.speed)
        fighter.gain(Rushing())
        return True

    label = f"Rush {ground.unit.words(dist(fighter.at, way.to))} toward {foe.name}, at half DCV"
    power = pace.fly_power if way.flies else pace.run_power
    return Move(f"move:rush:{foe.fighter.id}", label, "move", Deed(play), foe.fighter, to=way.to, power=power)


def rest(user: Contender) -> Move[Play]:
    return Move("recover", "Take a Recovery", "recover", lambda _: recover(user))


def feat(user: Contender) -> Move[Play]:
    label = "Roll a characteristic or a power, for the Judge to rule on"
    return Move("feat", label, "feat", lambda decision: try_feat(user, decision), shifts=True, takes=Feat)


def do_nothing(user: Contender) -> Move[Play]:
    return Move("pass", "Do nothing", "pass", lambda _: wait(user))


def hold_ground(user: Contender) -> Move[Play]:
    """It is not a pass, at which the battlefield would send them looking for a fight."""

    def play(_: Decision[Any]) -> None:
        pay(user)
        user.tell("wait", "{} holds their ground.", user.name)

    return Move("wait", "Hold their ground until the foe comes closer", "wait", play, tactical=True)


def turn_on(user: Contender, plan: Plan[OwnedPower], switched: list[str]) -> Move[Play]:
    def play(decision: Decision[Any]) -> bool:
        switch_on(user, plan, decision.given(AmountUsed))
        switched.append(plan.label)
        return True

    label = f"Turn on {at_its_strength(plan)}, for {plan.end:,} END a Phase"
    takes = AmountUsed if plan.power.power.row.unit else None
    return Move(f"turnOn:{power_id(user.hero, plan.weapon)}", label, "turnOn", play, takes=takes, power=plan.label)


def turn_off(user: Contender, power: OwnedPower, switched: list[str]) -> Move[Play]:
    def play(_: Decision[Any]) -> bool:
        switch_off(user, [power], "by choice")
        switched.append(power.label)
        return True

    id = f"turnOff:{power_id(user.hero, power)}"
    return Move(id, f"Turn off {short(power.label)}", "turnOff", play, power=power.label)
