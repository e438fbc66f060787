"""What a combatant can do with a Phase."""

from dataclasses import replace

from featroll.core.judge import Judge
from featroll.core.text import listed
from featroll.scenes.words import Secret, Words
from featroll.systems.hero.checks import Check
from featroll.systems.hero.combat.plans import Plan
from featroll.systems.hero.effects.healing import roll_healing
from featroll.systems.hero.endurance.recoveries import came_round, take_recoveries
from featroll.systems.hero.endurance.spending import spend_end, turn_off, turn_on
from featroll.systems.hero.injury.wounds import own_paramedics, paramedics_check
from featroll.systems.hero.results import with_modifier
from featroll.systems.hero.scene.adjusting import Adjuster
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.holding_back import AmountUsed, DiceUsed, as_chosen
from featroll.systems.hero.scene.names import at_its_strength, roll_in_words, short
from featroll.systems.hero.scene.states import Entangled, Grabbed, Recovering, Stabilized
from featroll.systems.hero.scene.ties import tidy
from featroll.systems.hero.sheet import OwnedPower


def pay(user: Contender, end: int = 0, *, goes_on: bool = False) -> None:
    """Spend the END of an action. Unless the Phase `goes_on`, that of their move and of the powers kept up goes too."""
    if not goes_on:
        drop_unaffordable(user)
        end += user.kit.upkeep + (user.end_for_moving() if user.fighter.moved else 0)
    if end := min(end, max(user.hero.end_left, 0)):
        user.become(spend_end(user.hero, end))


def drop_unaffordable(user: Contender) -> None:
    if user.kit.upkeep and user.kit.upkeep > (left := max(user.hero.end_left, 0)):
        dropped = []
        for power, end in user.kit.kept_up:
            if end > left:
                dropped.append(power)
            else:
                left -= end
        switch_off(user, dropped, "for want of END")


def wait(user: Contender) -> None:
    pay(user)
    user.tell("pass", "{} does nothing.", user.name)


def recover(user: Contender) -> None:
    """A Recovery leaves no END to spend, so the powers that need it go off."""
    switch_off(user, [power for power, _ in user.kit.kept_up], "for a Recovery")
    before = user.hero
    stun, end, after = take_recoveries(user.fight.judge, before)
    user.become(after)
    if before.condition is None:
        user.fighter.gain(Recovering())
    if user.fight.narrated:
        user.tell(
            "recover",
            "{} takes a Recovery{}{}.",
            user.name,
            Secret(": {:,} STUN and {:,} END back", stun, end),
            came_round(before, after),
        )


def switch_on(user: Contender, plan: Plan[OwnedPower], given: AmountUsed | None) -> None:
    if given:
        plan = as_chosen(plan, user.spare_end, amount=given.amount_used)
    user.become(turn_on(user.hero, plan.weapon, plan.part))
    strength = Secret("{}", at_its_strength(plan).removeprefix(short(plan.label)))
    user.tell("turnOn", "{} turns on {}{}.", user.name, short(plan.label), strength, power=plan.label)
    if user.kit.desolid and user.fighter.has(Entangled, Grabbed):
        user.fighter.lose(Entangled, Grabbed)
        user.tell("escape", "{} slips free.", user.name, success=True, power=plan.label)


def switch_off(user: Contender, powers: list[OwnedPower], why: str) -> None:
    if powers:
        user.become(turn_off(user.hero, *powers))
        user.tell("turnOff", "{} drops {} {}.", user.name, listed((short(power.label) for power in powers), "and"), why)
        tidy(user.fight)


def give_aid(user: Contender, friend: Contender, aid: Adjuster, given: DiceUsed | None) -> None:
    if given:
        aid = replace(aid, plan=as_chosen(aid.plan, user.spare_end, given.damage))
    pay(user, aid.plan.end)
    aid.use(user, friend)


def heal(user: Contender, friend: Contender, plan: Plan[OwnedPower], given: DiceUsed | None) -> None:
    if given:
        plan = as_chosen(plan, user.spare_end, given.damage)
    pay(user, plan.end)
    before = friend.hero
    back, after = roll_healing(user.fight.rolling(user.fighter), plan.dice, plan.power, before)
    friend.become(after)
    saved = ", no longer dying" if before.dying and not after.dying else ""
    outcome = f"{back}{saved}{came_round(before, friend.hero)}"
    what, told = (
        Words("{}{}", short(plan.label), Secret(" ({})", plan.dice)),
        {"success": any(back), "power": plan.label},
    )
    user.tell("heal", "{}'s {} on {}: {}.", user.name, what, friend.name, outcome, target=friend, **told)


def first_aid_check(judge: Judge, medic: Contender, patient: Contender, shift: int = 0) -> Check:
    return paramedics_check(judge, patient.hero, own_paramedics(judge, medic.hero), shift)


def stabilize(medic: Contender, patient: Contender, shift: int) -> None:
    pay(medic)
    judge = medic.fight.rolling(medic.fighter)
    roll = first_aid_check(judge, medic, patient, shift).roll(judge, "Paramedics roll")
    patient.become(patient.hero.with_points(stabilized=roll.success))
    outcome = "The bleeding stops" if roll.success else "Still dying"
    medic.tell(
        "stabilize",
        "{} tries Paramedics on {}{}: {}. {}.",
        medic.name,
        patient.name,
        with_modifier(shift),
        roll_in_words(roll),
        outcome,
        target=patient,
        success=roll.success,
        states=[Stabilized] * roll.success,
    )
