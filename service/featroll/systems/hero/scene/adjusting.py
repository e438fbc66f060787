"""Adjustment Powers in a scene. One is used only if its entry on the sheet states its `traits`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from featroll.core.errors import RuleViolation
from featroll.core.text import listed
from featroll.scenes.words import Secret
from featroll.systems.hero.adjustments.changes import Aim, adjust, aim_at, change_in_words, dice_on
from featroll.systems.hero.adjustments.time_chart import fade_period
from featroll.systems.hero.adjustments.traits import Trait, own_into, stated_traits
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.plans import Plan, plan_use
from featroll.systems.hero.odds import totals
from featroll.systems.hero.powers.builds import Scope
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.names import power_id, short
from featroll.systems.hero.sheet import MOST_ADJUSTMENTS, DamageType, OwnedPower


@dataclass(frozen=True, eq=False)
class Adjuster:
    """One way to use an Adjustment Power. `traits` are just those that this use works on."""

    id: str
    plan: Plan[OwnedPower]
    traits: list[str]
    into: Trait | None
    period_seconds: int

    @property
    def label(self) -> str:
        return f"{short(self.plan.label)} ({self.plan.dice}, {short(', '.join(self.traits))})"

    def aim(self, subject: Kit) -> Aim:
        return subject.powers.keep(self, lambda: self._aim(subject))

    def _aim(self, subject: Kit) -> Aim:
        judge, hero, power = subject.judge, subject.hero, self.plan.power.model_copy(update={"traits": self.traits})
        return aim_at(judge, power, stated_traits(judge, power, hero, hero.sheet.edition), hero)

    def works_on(self, user: Contender, subject: Contender) -> bool:
        """Whether the subject has the trait, and both sheets have room for the points."""
        room = MOST_ADJUSTMENTS - len(subject.hero.sheet.adjustments)
        user_is_full = self.into is not None and len(user.hero.sheet.adjustments) == MOST_ADJUSTMENTS
        return 0 < len(self.aim(subject.kit).traits) <= room and not user_is_full

    def mean_stun(self, subject: Kit) -> float:
        return subject.powers.keep((self, "mean"), lambda: self._mean_stun(subject))

    def _mean_stun(self, subject: Kit) -> float:
        aim = self.aim(subject)
        stun = next((trait for trait in aim.traits if trait.characteristic is Characteristic.STUN), None)
        if stun is None:
            return 0
        points = totals(self.plan.dice).map(lambda roll: stun.reached_by(subject.judge, aim.past_defenses(roll)))
        return points.map(lambda each: stun.change(each) or 0).mean

    def use(self, user: Contender, subject: Contender, ceiling: int | None = None) -> None:
        aim, before = replace(self.aim(subject.kit), ceiling=ceiling), subject.condition
        roll, changes, gain = aim.roll(user.fight.rolling(user.fighter), self.into)
        subject.become(adjust(subject.hero, changes, self.period_seconds))
        if gain:
            user.become(adjust(user.hero, [gain], self.period_seconds))
        if user.fight.narrated:
            said = [change_in_words(change, aim.sign) for change in changes]
            said += [f"{user.name}'s {change_in_words(gain, 1)}"] if gain else []
            moved = [change.trait.name for change in changes if change.points]
            seen = f"their {listed(moved, 'and')} goes {'down' if aim.sign < 0 else 'up'}" if moved else "no effect"
            if subject.condition is not before:
                seen += f", and they are {subject.condition.in_words if subject.condition else 'awake'}"
            user.tell(
                "adjustment",
                "{}'s {}{} on {}: {}{}.",
                user.name,
                short(self.plan.label),
                Secret(" ({})", self.plan.dice),
                subject.name,
                seen,
                Secret(". It rolled {:,}: {}", roll, ", ".join(said)),
                target=subject,
                success=any(change.points for change in changes),
                power=self.plan.label,
            )


def adjusters(kit: Kit, *names: str) -> list[Adjuster]:
    """The uses of a sheet's powers of these kinds."""
    powers = kit.hero.sheet.powers
    return kit.powers.keep(
        names, lambda: [use for each in powers if each.power.name in names for use in _uses(kit, each)]
    )


def _uses(kit: Kit, power: OwnedPower) -> Iterator[Adjuster]:
    judge, hero = kit.judge, kit.hero
    plan, into = plan_use(hero, power, dice_on(hero, power)), own_into(judge, hero, power)
    if not power.traits or plan.dice.mean <= 0 or (power.power.name == "Transfer" and into is None):
        return
    try:
        _, seconds = fade_period(judge, power.fade_levels or 0, hero.sheet.edition)
    except RuleViolation as error:
        raise error.under(hero.path_to(power)) from None
    choices = [power.traits] if power.scope is Scope.WHOLE_GROUP else [[name] for name in power.traits]
    for n, traits in enumerate(choices):
        id = power_id(hero, power) + (f"/{n}" if len(choices) > 1 else "")
        yield Adjuster(id, plan, traits, into, seconds)


def absorb(victim: Contender, kind: DamageType, body: int) -> None:
    """Let each Absorption that is on feed on a blow's BODY. One with a choice of traits feeds the first."""
    fed = set()
    for each in adjusters(victim.kit, "Absorption") if body else ():
        power = each.plan.weapon
        hungry = power.is_on and power.damage_type in (None, kind) and power.label not in fed
        if hungry and not victim.hero.dead and each.works_on(victim, victim):
            fed.add(power.label)
            each.use(victim, victim, body)
