"""The options of a Phase, and which of them is suggested."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from featroll.scenes.prompts import KILLING_WORTH, Decision, Move
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.combat_values import Stance
from featroll.systems.hero.combat.plans import Plan, plan_use
from featroll.systems.hero.powers.catalog import Category, Duration
from featroll.systems.hero.scene.actions import (
    dodge,
    first_aid_check,
    give_aid,
    recover,
    stabilize,
    switch_off,
    switch_on,
    wait,
)
from featroll.systems.hero.scene.adjusting import Adjuster, adjusters
from featroll.systems.hero.scene.attacks import AnyAttack, attacks_within
from featroll.systems.hero.scene.holding_back import AmountUsed, DiceUsed, within
from featroll.systems.hero.scene.kits import Contender, Kit, contender
from featroll.systems.hero.scene.names import at_its_strength, power_id, short
from featroll.systems.hero.scene.shots import Shot, declare, make_attack
from featroll.systems.hero.sheet import OwnedPower

# A move's value plays it, and says True if the Phase is still theirs to use.
Play = Callable[[Decision[Any]], bool | None]

DEFENSES = ("Force Field", "Armor", "Damage Resistance", "Damage Reduction", "Mental Defense", "Power Defense")
# The lasting powers that change anything in a scene.
APPLIED = (*DEFENSES, "Knockback Resistance", "Growth", "Shrinking", "Absorption")


def options(user: Contender, switched: list[str]) -> Iterator[Move[Play]]:
    """The suggested move, and then every legal one. `switched` has the powers already switched in this Phase."""
    fight, user = user.fight, user.afresh()
    if fight.over:
        yield from _first_aid(user)
        yield _pass(user)
        return
    foes, spare = [contender(fight, each) for each in fight.foes(user.fighter)], user.spare_end
    yield _suggested(user, foes, spare, switched)
    affordable = attacks_within(user.kit, spare)
    yield from (_attack(user, foe, attack) for foe in foes for attack in affordable if attack.reaches(user, foe))
    yield from _aids(user, spare)
    yield from _first_aid(user)
    yield Move("dodge", "Dodge", "dodge", lambda _: dodge(user))
    if _can_recover(user):
        yield _recover(user)
    for plan in (within(each, spare) for each in _powers_off(user.kit) if each.label not in switched):
        if plan.end <= spare and plan.part != 0:
            yield _turn_on(user, plan, switched)
    yield from (_turn_off(user, power, switched) for power in _powers_on(user.kit) if power.label not in switched)
    yield _pass(user)


def _suggested(user: Contender, foes: list[Contender], spare: int, switched: list[str]) -> Move[Play]:
    choice = _best_attack(user, foes, user.hero.value(Characteristic.END))
    if choice and choice[0].plan.end > spare and not (user.hero.sheet.end_spent and _can_recover(user)):
        choice = _best_attack(user, foes, spare)
    if choice is None or choice[0].plan.end > spare:
        return _recover(user) if _can_recover(user) else _pass(user)
    attack, foe = choice
    for plan in _powers_off(user.kit):
        # A defense that cannot be kept up for a Turn would only cost them Phases in Recoveries.
        a_turn = (user.kit.upkeep + plan.end + attack.plan.end) * len(user.kit.phases)
        lasts = not plan.end or (plan.end <= spare and a_turn <= user.hero.end_left)
        if plan.power.power.name in DEFENSES and lasts and plan.label not in switched:
            return _turn_on(user, plan, switched)
    return _attack(user, foe, attack)


def _best_attack(user: Contender, foes: list[Contender], most_end: int) -> tuple[AnyAttack, Contender] | None:
    """The attack that does the most STUN to the weakest foe who can be hurt, or failing that any attack at all."""
    fallback = None
    for foe in sorted(foes, key=lambda each: each.hero.stun_left) if len(foes) > 1 else foes:
        for worth, attack in _ranked(user, foe, most_end):
            if attack.reaches(user, foe):
                if worth > 0:
                    return attack, foe
                fallback = fallback or (attack, foe)
    return fallback


def _ranked(user: Contender, foe: Contender, most_end: int) -> list[tuple[float, AnyAttack]]:
    """Each attack with its worth: its average STUN, misses included, on a foe at full DCV. The best comes first."""

    def worth(attack: AnyAttack) -> float:
        stun = attack.mean_stun(foe.kit) * (KILLING_WORTH if attack.killing else 1)
        return stun and stun * Shot(attack, user, foe).check(user.kit.judge, Stance()).odds

    def rank() -> list[tuple[float, AnyAttack]]:
        return sorted(((worth(each), each) for each in attacks_within(user.kit, most_end)), key=lambda pair: -pair[0])

    return user.kit.keep((foe.kit, most_end), rank)


def _attack(user: Contender, foe: Contender, attack: AnyAttack) -> Move[Play]:
    def play(decision: Decision[Any]) -> bool:
        return not make_attack(declare(user, foe, attack, decision))

    if user.fighter.auto:  # nobody is shown their options
        return Move("attack", "", "attack", play)
    chance = Shot(attack, user, foe).check(user.kit.judge, foe.stance).odds
    label = f"{attack.label} on {foe.name}, for {attack.plan.end:,} END"
    id = f"attack:{attack.id}:{foe.fighter.id}"
    return Move(id, label, "attack", play, foe.fighter, chance, shifts=True, takes=attack.takes, power=attack.power)


def _aids(user: Contender, spare: int) -> Iterator[Move[Play]]:
    def move(aid: Adjuster, friend: Contender) -> Move[Play]:
        return Move(
            f"aid:{aid.id}:{friend.fighter.id}",
            f"{aid.label} on {friend.name}, for {aid.plan.end:,} END",
            "aid",
            lambda decision: give_aid(user, friend, aid, decision.given(DiceUsed)),
            friend.fighter,
            takes=DiceUsed,
            power=aid.plan.label,
        )

    for aid in (replace(each, plan=within(each.plan, spare)) for each in adjusters(user.kit, "Aid")):
        friends = (each for each in _present(user) if each.fighter.side == user.fighter.side and not each.hero.dead)
        yield from (move(aid, each) for each in friends if aid.plan.dice.mean > 0 and aid.works_on(user, each))


def _present(user: Contender) -> Iterator[Contender]:
    return (contender(user.fight, each) for each in user.fight.fighters if not each.leaving)


def _first_aid(user: Contender) -> Iterator[Move[Play]]:
    """Paramedics on each of the dying, their own side first."""

    def move(patient: Contender) -> Move[Play]:
        return Move(
            f"stabilize:{patient.fighter.id}",
            f"Paramedics on {patient.name}",
            "stabilize",
            lambda decision: stabilize(user, patient, decision.shift),
            patient.fighter,
            first_aid_check(user.kit.judge, user, patient).odds,
            shifts=True,
        )

    dying = [each for each in _present(user) if each.dying]
    return map(move, sorted(dying, key=lambda patient: patient.fighter.side != user.fighter.side))


def _can_recover(user: Contender) -> bool:
    sheet = user.hero.sheet
    return (sheet.stun_taken > 0 or sheet.end_spent > 0) and user.hero.value(Characteristic.REC) > 0


def _recover(user: Contender) -> Move[Play]:
    return Move("recover", "Take a Recovery", "recover", lambda _: recover(user))


def _pass(user: Contender) -> Move[Play]:
    return Move("pass", "Do nothing", "pass", lambda _: wait(user))


def _powers_off(kit: Kit) -> list[Plan[OwnedPower]]:
    """Each power that is worth turning on, at full strength."""

    def work_out() -> list[Plan[OwnedPower]]:
        lasting = (each for each in kit.hero.sheet.powers if each.lasts is not Duration.INSTANT and not each.is_on)
        return [plan_use(kit.hero, each) for each in lasting if each.power.name in APPLIED]

    return kit.powers.keep(_powers_off, work_out)


def _powers_on(kit: Kit) -> list[OwnedPower]:
    """Each power that is worth turning off: one that costs END, or that changes their size."""
    paid = [power.label for power, _ in kit.kept_up]
    powers = kit.hero.sheet.powers
    return [each for each in powers if each.label in paid or (each.is_on and each.power.row.category is Category.SIZE)]


def _turn_on(user: Contender, plan: Plan[OwnedPower], switched: list[str]) -> Move[Play]:
    def play(decision: Decision[Any]) -> bool:
        switch_on(user, plan, decision.given(AmountUsed))
        switched.append(plan.label)
        return True

    label = f"Turn on {at_its_strength(plan)}, for {plan.end:,} END a Phase"
    takes = AmountUsed if plan.power.power.row.unit else None
    return Move(f"turnOn:{power_id(user.hero, plan.weapon)}", label, "turnOn", play, takes=takes, power=plan.label)


def _turn_off(user: Contender, power: OwnedPower, switched: list[str]) -> Move[Play]:
    def play(_: Decision[Any]) -> bool:
        switch_off(user, [power], "by choice")
        switched.append(power.label)
        return True

    return Move(
        f"turnOff:{power_id(user.hero, power)}", f"Turn off {short(power.label)}", "turnOff", play, power=power.label
    )
