"""Playing an attack: the target's reaction, the attacker's Willpower, the roll and the damage."""

from collections.abc import Iterator
from dataclasses import replace

from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter
from featroll.scenes.ground.impacts import throw_thing
from featroll.scenes.ground.moving import distance
from featroll.scenes.prompts import ATTACK_FAILS, Decision, Move, PromptKind
from featroll.scenes.words import Secret, Words
from featroll.systems.aberrant.combat.declaration import Attack, Stance
from featroll.systems.aberrant.combat.defense import why_no_defense
from featroll.systems.aberrant.combat.resolving import plan_attack, roll_attack
from featroll.systems.aberrant.combat.wording import attack_in_words, strike_in_words
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.scene.circumstances import Circumstances, in_circumstances
from featroll.systems.aberrant.scene.kit import hurt, kit_of, plan_for, spend_willpower, use_up
from featroll.systems.aberrant.scene.offers import Offer, chance_to_hit, pool_in_words
from featroll.systems.aberrant.scene.states import (
    Aiming,
    AllOut,
    DefenseWorn,
    Dodging,
    Incapacitated,
    can_act,
    stance_of,
)
from featroll.systems.aberrant.sheet import Sheet
from featroll.systems.aberrant.wounds import health_in_words

_LAPSED: Move[Offer | None] = Move("pass", "Do nothing", "pass", None)


def play_attack(
    fight: Fight[Sheet], fighter: Fighter[Sheet], foe: Fighter[Sheet], chosen: Offer, decision: Decision[object]
) -> None:
    if decision.shift or decision.input:
        given = decision.given(Circumstances) or Circumstances()
        attack, stance = in_circumstances(chosen.attack, chosen.stance, given, decision.shift)
        plan = plan_attack(fight.silent_judge, attack, chosen.means.attacker, stance, kit_of(fight, foe).as_target)
        chosen = chosen._replace(attack=attack, stance=stance, plan=plan)
    offer: Offer | None = chosen
    if not foe.auto and not why_no_defense(fight.silent_judge, chosen.attack, chosen.stance):
        offer = _react(fight, fighter, foe, chosen)
    if offer and fighter.sheet.willpower and not fighter.auto:
        offer = _exert(fight, fighter, foe, offer)
    if offer:
        _strike(fight, fighter, foe, offer)
    else:
        fight.tell("pass", fighter, "{}'s attack can no longer be made.", _called(fighter), target=foe)


def _strike(fight: Fight[Sheet], fighter: Fighter[Sheet], foe: Fighter[Sheet], offer: Offer) -> None:
    means, attack, stance, plan, *_ = offer
    judge = fight.rolling(fighter)
    if judge.takes_notes:  # the plan was made without notes
        plan_attack(judge, attack, means.attacker, stance, kit_of(fight, foe).as_target)
    strike = roll_attack(judge, plan)
    if strike.weapon is not plan.weapon:
        use_up(fight, fighter, plan.weapon, strike.weapon)
    if offer.thing:
        throw_thing(fight, offer.thing, foe.at)
    if attack.all_out or offer.charges:
        fighter.gain(AllOut())
    if not why_no_defense(fight.silent_judge, attack, stance):
        foe.gain(DefenseWorn(stance.earlier_attackers + 1))
    health = hurt(fight, foe, strike.damage)
    if fight.narrated:
        fight.tell(
            "throw" if offer.thing else "attack",
            fighter,
            "{}: {}{}",
            _in_words(fighter, foe, offer),
            strike_in_words(judge, attack, strike, None),
            Secret(" {}.", health_in_words(judge, health)) if strike.damage else "",
            target=foe,
            success=strike.damage > 0,
            power=None if offer.thing else means.weapon_name,
            distance=distance(fight, fighter.at, foe.at) or None,
            damage=strike.damage,
        )
        if strike.weapon_damage and not strike.weapon.durability:
            fight.tell("break", fighter, "{}'s {} breaks.", fighter, strike.weapon.name)
        if foe.sheet.incapacitated:
            fight.tell("fall", foe, "{} is incapacitated, and out of the fight.", foe, states=[Incapacitated])


def _called(fighter: Fighter[Sheet]) -> str:
    return Nova(fighter.sheet).called("")


def _in_words(fighter: Fighter[Sheet], foe: Fighter[Sheet], offer: Offer) -> str:
    if offer.thing:
        return f"{_called(fighter)} hurls {offer.thing} at {_called(foe)}"
    return attack_in_words(offer.attack, _called(fighter), _called(foe), offer.means.weapon_name)


def _afresh(fight: Fight[Sheet], fighter: Fighter[Sheet], foe: Fighter[Sheet], offer: Offer) -> Offer | None:
    """The offer as things stand, since the Judge may change them at a prompt. None if it can no longer be made."""
    weapon = offer.means.attacker.weapon.name
    same = (each for each in kit_of(fight, fighter).means if each.id == offer.means.id)
    means = offer.means if offer.thing else next((each for each in same if each.attacker.weapon.name == weapon), None)
    if means is None or means.attack.kind is not offer.attack.kind:
        return None
    if not can_act(fighter) or foe not in fight.foes(fighter):
        return None
    stance = replace(stance_of(foe), concealment=offer.stance.concealment)
    if offer.stance.willpower and not stance.state:
        stance = replace(stance, willpower=True)
    plan = plan_for(fight, offer.attack, means.attacker, stance, kit_of(fight, foe).as_target)
    return offer._replace(means=means, stance=stance, plan=plan) if plan else None


def _changed(fight: Fight[Sheet], foe: Fighter[Sheet], offer: Offer, attack: Attack, stance: Stance) -> Offer | None:
    """The offer with another attack or stance, unless that would leave the same dice to roll."""
    plan = plan_for(fight, attack, offer.means.attacker, stance, kit_of(fight, foe).as_target)
    if plan is None or max(plan.pool.dice, 0) == max(offer.plan.pool.dice, 0):
        return None
    return offer._replace(attack=attack, stance=stance, plan=plan)


def _reactions(
    fight: Fight[Sheet], fighter: Fighter[Sheet], foe: Fighter[Sheet], declared: Offer
) -> Iterator[Move[Offer | None]]:
    def move(id: str, label: str, action: str, after: Offer) -> Move[Offer | None]:
        pool = after.plan.pool
        words, chance = Words("{}{}", label, Secret(": face {}", pool_in_words(pool))), 1 - chance_to_hit(fight, pool)
        return Move(id, words, action, after, chance=chance, chance_of=ATTACK_FAILS, spends=id.endswith("willpower"))

    def raised(before: Offer, *, dodge: bool = False, willpower: bool = False) -> Offer | None:
        stance = replace(before.stance, dodge=dodge or before.stance.dodge, willpower=willpower)
        return _changed(fight, foe, before, before.attack, stance)

    offer = _afresh(fight, fighter, foe, declared)
    if offer is None:
        yield _LAPSED
        return
    yield move("pass", "Do nothing more", "pass", offer)
    has_action = not offer.stance.dodge and any(turn.combatant == foe.id for turn in fight.turns_to_come)
    dodging = raised(offer, dodge=True) if has_action else None
    if dodging:
        yield move("dodge", "Dodge, giving up this turn's action", "dodge", dodging)
    if foe.sheet.willpower:
        if willed := raised(offer, willpower=True):
            yield move("willpower", "Spend Willpower on Defense", "willpower", willed)
        if dodging and (both := raised(dodging, willpower=True)):
            yield move("dodge-willpower", "Dodge and spend Willpower", "dodge", both)


def _react(fight: Fight[Sheet], fighter: Fighter[Sheet], foe: Fighter[Sheet], offer: Offer) -> Offer | None:
    question = f"{_in_words(fighter, foe, offer)}. How does {_called(foe)} defend?"
    move = fight.ask(foe, PromptKind.REACTION, question, _reactions(fight, fighter, foe, offer)).move
    if move.action == "dodge":
        foe.gain(Dodging())
        foe.lose(Aiming)
        fight.tell("dodge", foe, "{} gives up this turn's action to dodge.", foe.name, target=fighter, states=[Dodging])
    if move.value and move.value.stance.willpower:
        spend_willpower(foe)
        fight.tell("willpower", foe, "{} spends Willpower on Defense.", foe.name, target=fighter)
    return move.value


def _exertions(
    fight: Fight[Sheet], fighter: Fighter[Sheet], foe: Fighter[Sheet], declared: Offer
) -> Iterator[Move[Offer | None]]:
    def move(id: str, label: str, offer: Offer) -> Move[Offer | None]:
        pool = offer.plan.pool
        words, chance = Words("{}{}", label, Secret(" {}", pool_in_words(pool))), chance_to_hit(fight, pool)
        return Move(id, words, id, offer, foe, chance, spends=id == "willpower", chance_of="to hit")

    offer = _afresh(fight, fighter, foe, declared)
    if offer is None:
        yield _LAPSED
        return
    yield move("pass", "Roll", offer)
    attack = replace(offer.attack, effort=replace(offer.attack.effort, willpower=True))
    if fighter.sheet.willpower and (willed := _changed(fight, foe, offer, attack, offer.stance)):
        yield move("willpower", "Spend Willpower, and roll", willed)


def _exert(fight: Fight[Sheet], fighter: Fighter[Sheet], foe: Fighter[Sheet], offer: Offer) -> Offer | None:
    question = f"{_in_words(fighter, foe, offer)}. Spend Willpower on the roll?"
    move = fight.ask(fighter, PromptKind.CHOICE, question, _exertions(fight, fighter, foe, offer)).move
    if move.action == "willpower":
        spend_willpower(fighter)
    return move.value
