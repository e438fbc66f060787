"""Making one power of a sheet from its element."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from featroll.core.errors import InvalidInput
from featroll.core.text import figure, fold, listed, quoted
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.importing.elements import Element
from featroll.systems.hero.importing.modifiers import modifier_fields, worth
from featroll.systems.hero.importing.names import trait_name
from featroll.systems.hero.powers.builds import Framework, MindClass
from featroll.systems.hero.powers.catalog import Category, Duration, Power, Unit
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.powers.pricing import COSTS, PART_DICE
from featroll.systems.hero.rounding import round_cost
from featroll.systems.hero.sheet import DamageType, OwnedPower

# For each adder: the whole dice that it adds, whether it is a half die, and its pips.
_PART_DICE = {"PLUSONEPIP": (0, False, 1), "PLUSONEHALFDIE": (0, True, 0), "MINUSONEPIP": (1, False, -1)}
_OTHER_DEFENSES = {"MDLEVELS": "Mental Defense", "POWDLEVELS": "Power Defense", "FDLEVELS": "Flash Defense"}
_DAMAGE_TYPES = {"pd": DamageType.PHYSICAL, "ed": DamageType.ENERGY} | {each.lower(): each for each in DamageType}
_TARGETING = ("SIGHTGROUP", "NORMALSIGHT")
_TARGETING_SENSES = {"ACTIVESONAR", "RADAR", "SPATIALAWARENESS", "TARGETINGSENSE"}


class Holder(NamedTuple):
    """What a power takes from the framework, list or compound power that it is in."""

    modifiers: tuple[Element, ...] = ()
    framework: Framework | None = None
    framework_name: str | None = None
    compound_name: str = ""
    is_carried: bool = True


class PowerReader:
    """Reads one power. What the sheet cannot say exactly is left in `doubts`."""

    def __init__(self, element: Element, power: Power, holder: Holder) -> None:
        self.doubts: list[str] = []
        self._element, self._power, self._holder = element, power, holder
        self._fields: dict[str, Any] = {"power": power}
        self._adders = element.tagged("ADDER")
        self._extra_points = Fraction()  # the file's base cost, less the catalog's
        self._unpriced: list[str] = []
        self._unapplied: list[str] = []

    def read(self, name: str | None, special_effect: str | None) -> OwnedPower:
        """Raises InvalidInput or ValidationError if no sheet can hold it."""
        own = self._element.tagged("MODIFIER")
        kinds = {modifier.kind for modifier in own}
        modifiers = own + [modifier for modifier in self._holder.modifiers if modifier.kind not in kinds]
        self._fields |= modifier_fields(self._power, modifiers, self._unpriced, self._unapplied)
        self._read_option()
        self._read_amount()
        self._read_senses()
        self._read_base_cost()
        self._read_effect()
        self._read_framework()
        self._switch(always_on=any(modifier.kind == "ALWAYSON" for modifier in modifiers))
        if (quantity := self._element.get("QUANTITY")) not in ("", "0", "1"):
            self.doubts.append(f"Its QUANTITY is {quoted(quantity)}, but the sheet has one of it, at the cost of one.")
        if self._unpriced:
            self.doubts.append(f"Its cost leaves out the levels of {_each(self._unpriced)}, whose rate is not known.")
        if self._unapplied:
            self.doubts.append(f"No rule applies {_each(self._unapplied)} in play. See `notes`.")
        return OwnedPower(name=name, special_effect=special_effect, **self._fields)

    @property
    def _key(self) -> str:
        option = self._fields.get("option")
        return f"{self._power}, {option}" if option else self._power.name

    def _read_option(self) -> None:
        power, chosen = self._power, self._element.get("OPTIONID")
        if not (options := power.row.options):
            return
        if "targeting" in options and chosen:
            option = "targeting" if chosen in _TARGETING else "other"
        elif reduction := re.fullmatch("LVL([0-9]{2})(RESISTANT)?.*", chosen):
            option = f"{reduction[1]}%" + (" resistant" if reduction[2] else "")
        elif power.row.unit is None:  # bought whole, so its price tells which it is
            points = self._element.number("BASECOST")
            option = next((each for each in options[::-1] if COSTS.rows[f"{power}, {each}"].points <= points), "")
        else:
            option = chosen.lower()
        if option not in options:
            raise InvalidInput(f"Its OPTIONID does not say which kind of {power} it is: {listed(options)}.")
        self._fields["option"] = option

    def _read_senses(self) -> None:
        element, kinds = self._element, {each.kind for each in self._adders}
        if self._power.row.kind is Kind.SENSE and _TARGETING_SENSES & {element.kind, *kinds}:
            self._fields["targeting"] = True
        if self._power.name in ("Invisibility", "Flash Defense") and (chosen := element.get("OPTIONID")):
            self._fields["other_sense"] = not {chosen, *kinds}.intersection(_TARGETING)

    def _read_amount(self) -> None:
        element, row = self._element, self._power.row
        levels = element.whole("LEVELS")
        if row.unit is None:
            if levels and self._power.name != "Extra Limbs":
                self._unpriced.append(element.alias)
            element.leave("LEVELS")
        elif row.split:
            self._read_defenses(levels)
        elif row.unit is Unit.DIE and (part := self._take_adder(*_PART_DICE)):
            more, half, pips = _PART_DICE[part.kind]
            self._fields["dice"] = str(DiceCode(levels + more, half, pips))
            prices = PART_DICE.rows[str(COSTS.rows[self._key].points)]
            self._extra_points += _beyond(part, prices.pip if pips > 0 else prices.half)
        else:
            self._fields["amount"] = (
                (element.whole("POINTS") or levels) if self._power.name == "Duplication" else levels
            )
        if row.category is Category.MOVEMENT and (faster := self._take_adder("IMPROVEDNONCOMBAT")):
            self._fields["doublings"] = faster.whole("LEVELS")
        for part in element.tagged("POWER"):
            if row.unit is Unit.END and part.kind == "ENDURANCERESERVEREC":
                self._fields["recovery"] = part.whole("LEVELS")
            else:
                self._unapplied.append(part.alias)

    def _read_defenses(self, levels: int) -> None:
        element, cost = self._element, COSTS.rows[self._key]
        pd, ed = element.whole("PDLEVELS"), element.whole("EDLEVELS")
        others = {defense: points for name, defense in _OTHER_DEFENSES.items() if (points := element.whole(name))}
        element.leave(*_OTHER_DEFENSES)
        total = pd + ed + sum(others.values())
        if levels > total:
            self.doubts.append(f"It has {levels:,} levels, but the file assigns only {total:,} of them to a defense.")
        self._fields |= {"pd": pd, "ed": ed}
        self._unapplied += [f"its {defense}" for defense in others]
        self._extra_points += round_cost(total * cost.points, cost.per) - round_cost((pd + ed) * cost.points, cost.per)

    def _take_adder(self, *kinds: str) -> Element | None:
        if found := next((adder for adder in self._adders if adder.kind in kinds), None):
            self._adders.remove(found)
        return found

    def _read_base_cost(self) -> None:
        adders = sum(worth(adder, self._unpriced) for adder in self._adders)
        if self._power.row.caller_priced:
            self._fields["base_cost"] = round_cost(self._element.number("BASECOST") + adders)
            return
        if self._power.row.kind is Kind.DEFLECTION and self._take_adder("REFLECTION"):
            self._fields["reflects"] = True
        self._unapplied += [adder.alias for adder in self._adders]
        cost = COSTS.rows[self._key]
        flat = cost.points if self._power.row.unit is None else cost.flat
        extra = self._extra_points + adders + _beyond(self._element, flat)
        if extra < 0:
            self.doubts.append(f"Its base cost is {figure(float(-extra))} higher in the catalog than in the file.")
        self._fields["adders"] = max(round_cost(extra), 0)

    def _read_effect(self) -> None:
        element, power = self._element, self._power
        if power.name == "Damage Reduction":
            self._fields["against"] = _DAMAGE_TYPES.get(fold(element.take("INPUT")))
            if not self._fields["against"]:
                raise InvalidInput("Its INPUT does not say whether it is Physical, Energy or Mental.")
        elif power.name == "Absorption":
            self._read_damage_type("OPTIONID")
        elif power.row.kind is Kind.HEALING:
            if "simplified" not in fold(element.get("INPUT") or "simplified"):
                self._read_traits()
        elif power.name in ("Hand-to-Hand Attack", "Telekinesis") and not element.get("INPUT"):
            self._fields["damage_type"] = DamageType.PHYSICAL
        elif power.row.damage:
            self._read_damage_type("INPUT")
        elif power.row.category is Category.MENTAL:
            minds = [each for each in MindClass if each.lower() in fold(element.get("INPUT")).split()]
            if len(minds) == 1 and minds != [MindClass.HUMAN]:
                self._fields["mind_classes"] = minds
            elif minds != [MindClass.HUMAN] and element.get("INPUT"):
                self.doubts.append("Its INPUT is not one class of mind, so it reaches human minds.")
        if power.row.category is Category.ADJUSTMENT:
            self._read_traits()

    def _read_damage_type(self, attribute: str) -> None:
        kind = _DAMAGE_TYPES.get(fold(self._element.get(attribute)).removeprefix("vs "))
        if kind in (DamageType.PHYSICAL, DamageType.ENERGY):
            self._fields["damage_type"] = kind
            self._element.take(attribute)
        else:
            self.doubts.append(f"Its {attribute} does not say whether it is physical or energy. Set its `damageType`.")

    def _read_traits(self) -> None:
        text = self._element.take("INPUT")
        if self._power.name == "Transfer":
            text, *rest = re.split(r"->|\bto\b", text, maxsplit=1)
            if into := "".join(rest).strip():
                self._fields["into"] = trait_name(into)
            else:
                self.doubts.append("Its INPUT does not say what it adds to. Set its `into`.")
        names = [trait_name(name) for each in re.split(r"[,;&]|\band\b", text, maxsplit=100) if (name := each.strip())]
        if names:
            self._fields["traits"] = list(dict.fromkeys(names))
        else:
            self.doubts.append("Its INPUT does not say what it works on. Set its `traits`.")

    def _read_framework(self) -> None:
        if self._holder.framework and self._power.row.category is Category.SPECIAL:
            self.doubts.append("A Special Power may not be in a Power Framework, so it stands alone.")
        else:
            self._fields |= {"framework": self._holder.framework, "framework_name": self._holder.framework_name}

    def _switch(self, *, always_on: bool) -> None:
        """A defense starts on, unless it shares its points with other slots or its player left it out of the totals."""
        lasts = self._fields.get("duration") or self._power.row.duration
        usually_on = lasts is Duration.PERSISTENT
        if lasts is Duration.INSTANT or not (usually_on or always_on or self._guards):
            return
        shared = self._fields.get("framework") in (Framework.MULTIPOWER, Framework.VARIABLE_POWER_POOL)
        carried = self._element.is_carried and self._holder.is_carried
        on = self._element.counts_in_total and carried and not shared
        if on != usually_on:
            self._fields["turned_on"] = on
        if not on:
            why = "it shares its framework's points" if shared else "the file leaves it out of the totals"
            self.doubts.append(f"It is turned off, since {why if carried else 'it is not carried'}.")

    @property
    def _guards(self) -> bool:
        return self._power.name == "Damage Reduction" or (self._power.row.defense and self._power.name != "Force Wall")


def _beyond(element: Element, points: int) -> Fraction:
    """How much more the file charges for something than the catalog's `points`."""
    return element.number("BASECOST") - points if element.get("BASECOST") else Fraction()


def _each(names: list[str]) -> str:
    return listed(dict.fromkeys(names), "or")
