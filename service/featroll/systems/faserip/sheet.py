"""An Advanced Set character sheet."""

from collections.abc import Callable, Iterable
from enum import auto
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, Field

from featroll.core.characters import BaseSheet
from featroll.core.errors import InvalidInput, need
from featroll.core.model import Choice, Count, Model, Name, Shift, Signed
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.debts import MOST_PURCHASES, BaseDebt, BasePurchase, DebtNumber, with_ids
from featroll.mechanics.powers.sheets import BasePower, BaseWeapon
from featroll.systems.faserip.ranks import Rank, RankText

FORMULAS = {"health": ("fighting", "agility", "strength", "endurance"), "karma": ("reason", "intuition", "psyche")}

MOST_POINTS = 10_000_000
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]


class PrimaryAbility(Choice):
    """One of the seven primary abilities."""

    FIGHTING = auto()
    AGILITY = auto()
    STRENGTH = auto()
    ENDURANCE = auto()
    REASON = auto()
    INTUITION = auto()
    PSYCHE = auto()


class Abilities(Model):
    """The seven primary abilities."""

    fighting: RankText | None = None
    """Close combat."""
    agility: RankText | None = None
    """Dexterity, and aim at range."""
    strength: RankText | None = None
    """Muscle: lifting, leaping, throwing and damage."""
    endurance: RankText | None = None
    """Toughness, and speed on foot."""
    reason: RankText | None = None
    """Intelligence."""
    intuition: RankText | None = None
    """Alertness, which sways initiative."""
    psyche: RankText | None = None
    """Willpower."""

    def total(self, name: str) -> int | None:
        """`health` or `karma` by its formula. None when an ability in it is missing, or is Beyond."""
        total = 0
        for ability in FORMULAS[name]:
            rank: Rank | None = getattr(self, ability)
            if rank is None or rank.number is None:
                return None
            total += rank.number
        return total

    def lowest(self) -> str:
        """The name of the lowest ability, or of the first of those that tie."""
        return min(((name, rank) for name, rank in self if rank), key=lambda pair: (pair[1].index, pair[1].number))[0]


class Base(Model):
    """The full value of each score that has dropped."""

    health: Points | None = None
    """Health when unhurt."""
    endurance: RankText | None = None
    """Endurance before any was lost."""


class Condition(Choice):
    """A state that a character is in.

    UNCONSCIOUS, DYING and DEAD last, and operations keep them on the sheet. Anyone at 0 Health is unconscious,
    listed or not. STUNNED, HELD and PARTIALLY_HELD pass: operations report them in `effects`, and heed them if you
    list them.
    """

    UNCONSCIOUS = auto()
    DYING = auto()
    DEAD = auto()
    STUNNED = auto()
    HELD = auto()
    PARTIALLY_HELD = auto()


Rounds = Annotated[int, Field(ge=0, le=100_000_000)]


class Rest(Model):
    """The time that has gone toward healing, so that many short rests come to one long one. It is counted in rounds."""

    toward_health: Rounds = 0
    """The rounds since Health was last lost or healed."""
    toward_endurance: Rounds = 0
    """The rounds toward the next rank of Endurance. One under medical care counts as several."""
    until_waking: Rounds = 0
    """The rounds that they must still lie unconscious after aid."""
    until_recovery: Rounds = 0
    """The rounds until they may have another Recovery."""
    until_fading: Rounds = 0
    """The rounds until Health above `base.health`, which came from Absorption, fades."""
    knocked_out: bool = False
    """Whether they have been knocked out since they were last unhurt, which rules out a Recovery."""


class PowerAttack(Choice):
    """The column of the Effects Table that a power attacks on. NONE is for a power that is no attack."""

    NONE = auto()
    BLUNT = auto()
    EDGED = auto()
    SHOOTING = auto()
    THROWING_EDGED = auto()
    THROWING_BLUNT = auto()
    ENERGY = auto()
    FORCE = auto()


class Power(BasePower):
    """A power, and its rank if it has one."""

    rank: RankText | None = None
    """The power's rank. Without one, it cannot be rolled."""
    attack: PowerAttack | None = None
    """The kind of attack that it makes, for its rank number in damage. Without it, its name decides."""
    body_armor: bool = False
    """Whether it protects as Body Armor does, whatever it is called. Armor's usual names need no flag."""


class Weapon(BaseWeapon):
    """A weapon that a character carries."""


class TalentUse(Choice):
    """A column of the Effects Table that a talent can help with."""

    BLUNT = auto()
    EDGED = auto()
    SHOOTING = auto()
    THROWING_EDGED = auto()
    THROWING_BLUNT = auto()
    ENERGY = auto()
    FORCE = auto()
    GRAPPLING = auto()
    ESCAPING = auto()
    CHARGING = auto()
    DODGING = auto()
    EVADING = auto()
    BLOCKING = auto()


class Talent(Model):
    """Training that shifts an ability when it applies."""

    name: Name
    """What the talent is called. A call names it in `talents`, in any case."""
    shift: Shift | None = None
    """The columns it adds. Without it, the usual +1CS applies, with a caveat."""
    applies_to: Annotated[list[TalentUse], Field(max_length=20)] | None = None
    """The actions that it shifts unasked. Without it, its name decides."""


class Debt(BaseDebt):
    """A loan that is being repaid."""

    amount: RankText
    """The item's cost. Its standard number is how many monthly payments there are."""
    paid: Count = 0
    """How many of them have been made."""


class PurchaseRecord(BasePurchase):
    """Something that was bought."""

    cost: RankText
    """What it cost."""
    forfeited: bool = False
    """Whether it was lost by a missed payment."""
    gear: Name | None = None
    """The weapon or armor that it put on the sheet, which leaves again if it is forfeited."""


class AdvancementFund(Model):
    """Karma that is put by for one advancement."""

    purpose: Name
    """An ability, a power, `resources`, `popularity`, `new power`, `new talent` or `new contact`."""
    karma: Points
    """The Karma in it."""


class ResourceFeat(Model):
    """The last Resource FEAT that was rolled for a purchase."""

    day: Count
    """The game day on which it was rolled."""
    failed_cost: RankText | None = None
    """If it failed, the cost of the item: that rank and higher are barred for a week."""


class Sheet(BaseSheet):
    """An Advanced Set character, at their current values. Only the name is required."""

    example = {
        "name": "Cinder Jack",
        "abilities": {
            "fighting": "Remarkable",
            "agility": "Excellent",
            "strength": "Incredible",
            "endurance": "Amazing",
            "reason": "Typical",
            "intuition": "Good",
            "psyche": "Good",
        },
        "resources": "Good",
        "popularity": 10,
        "powers": [{"name": "Fire Generation", "rank": "Amazing"}, {"name": "Body Armor", "rank": "Excellent"}],
    }

    identity: Name | None = None
    """Who they are out of costume."""
    origin: Name | None = None
    """Their kind, such as Altered Human or Robot."""
    abilities: Abilities = Field(default_factory=Abilities)
    """The seven primary abilities."""
    health: Points | None = None
    """Health left. Without it, it is Fighting + Agility + Strength + Endurance."""
    karma: Points | None = None
    """Karma in hand. Without it, it is Reason + Intuition + Psyche."""
    karma_from_pool: Points = 0
    """How much of that was drawn from a team's pool. It is spent first, and cannot pay for advancement."""
    advancement_fund: AdvancementFund | None = None
    """Karma that `fundAdvancement` has put by. It is not in hand, and no loss touches it."""
    resources: RankText | None = None
    """Wealth. Purchases do not lower it."""
    popularity: Signed | None = None
    """Reputation, which may be negative."""
    powers: Annotated[list[Power], Field(max_length=100)] = []
    """Powers. Each works as the row of `powers` that its name or its `actsAs` finds."""
    weapons: Annotated[list[Weapon], Field(max_length=100)] = []
    """The weapons that they carry. Each is an attack."""
    talents: Annotated[list[Talent], Field(max_length=100)] = []
    """Talents."""
    contacts: Annotated[list[Name], Field(max_length=100)] = []
    """The people and groups that they can call on."""
    day: Count | None = None
    """Today's number in the game's calendar, which `passTime` keeps. A call that gives no `day` uses it."""
    highest_closed_debt: DebtNumber = 0
    """The highest N of a `debt-N` that has left the sheet. Keep it, and no id is given twice."""
    debts: Annotated[list[Debt], Field(max_length=100), AfterValidator(with_ids)] = []
    """Loans not yet repaid."""
    purchases: Annotated[list[PurchaseRecord], Field(max_length=MOST_PURCHASES)] = []
    """The last 100 things that were bought under a `label`, oldest first."""
    last_resource_feat: ResourceFeat | None = None
    """Kept by `purchase`, when it is given the game day."""
    base: Base = Field(default_factory=Base)
    """The full value of each score that has dropped."""
    conditions: Annotated[list[Condition], Field(max_length=len(Condition))] = []
    """The states that they are in."""
    rest: Rest = Field(default_factory=Rest)
    """Kept by the operations that heal."""

    def score(self, name: str, at: str = "character") -> Rank:
        """A primary ability, or `resources`. `at` is the input that holds this sheet."""
        if name == "resources":
            return need(self.resources, f"{at}.sheet.resources", "and the sheet lacks it")
        rank: Rank | None = getattr(self.abilities, name)
        return need(rank, f"{at}.sheet.abilities.{name}", "and the sheet lacks it")

    def points(self, name: str, at: str = "character") -> int:
        """`health` or `karma`, as stated or else by its formula."""
        stated: int | None = getattr(self, name)
        known = self.abilities.total(name) if stated is None else stated
        return need(known, f"{at}.sheet.{name}", "and the sheet has neither it nor the numbers that it is the sum of")

    def ability(self, name: str, at: str = "character", field: str = "ability") -> Rank:
        """A score or a power, by its name in any case. `field` is the input that gave the name."""
        if fold(name) in _SCORES:
            return self.score(fold(name), at)
        if fold(name) == "popularity":
            raise InvalidInput("A Popularity FEAT turns on the target's attitude: call `persuade`.", field)
        position, power = _find(self.powers, name, field, "ability or power", _SCORES)
        return need(power.rank, f"{at}.sheet.powers.{position}.rank", "and the sheet lacks it")

    def power(self, name: str) -> Power | None:
        """The power that `ability` would read, or None for a score."""
        return None if fold(name) in _SCORES else _find(self.powers, name, "power", "power")[1]

    def talent(self, name: str, field: str) -> Talent:
        return _find(self.talents, name, field, "talent")[1]

    def with_karma_spent(self, spent: int) -> Self:
        return self.but(karma=self.points("karma") - spent, karma_from_pool=max(self.karma_from_pool - spent, 0))

    def with_health(self, health: int) -> Self:
        """This sheet with less Health. `base` keeps the full value."""
        full = max(self.base.health or 0, self.points("health"))
        base = Base(health=full if health < full else None, endurance=self.base.endurance)
        # Healing counts from the last damage.
        return self.but(
            health=health, base=base, rest=self.rest.but(toward_health=0) if self.rest.toward_health else self.rest
        )


_SCORES = (*Abilities.model_fields, "resources")
_Named = TypeVar("_Named", Power, Talent)


def _find(entries: list[_Named], name: str, field: str, what: str, others: Iterable[str] = ()) -> tuple[int, _Named]:
    """The entry of that name, with its position. An exact match goes ahead of a loose one."""
    forms: tuple[Callable[[str], str], ...] = (str, fold)
    for form in forms:
        found = [(at, entry) for at, entry in enumerate(entries) if form(name) and form(entry.name) == form(name)]
        if len(found) > 1:
            raise InvalidInput(f"The sheet has {len(found)} entries called {quoted(name)}.", field)
        if found:
            return found[0]
    known = [*others, *(entry.name for entry in entries)]
    raise InvalidInput(f"The sheet has no {what} called {quoted(name)}.", field, nearest(name, known))
