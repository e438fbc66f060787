"""Reading a Hero Designer file, section by section."""

import re
from collections import Counter

from pydantic import ValidationError

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.text import counted, fold, one_line, quoted
from featroll.systems.hero.bounds import MOST_POINTS
from featroll.systems.hero.characteristics.scores import Characteristic, CharacteristicValues, bought_value
from featroll.systems.hero.checks import roll_target
from featroll.systems.hero.importing.elements import Element
from featroll.systems.hero.importing.leftovers import MOST_NAME, Leftovers, Place
from featroll.systems.hero.importing.modifiers import worth
from featroll.systems.hero.importing.names import power_of
from featroll.systems.hero.importing.phrases import detail, heading
from featroll.systems.hero.importing.powers import Holder, PowerReader
from featroll.systems.hero.importing.scores import SIXTH_EDITION, Levels, field_of
from featroll.systems.hero.importing.training import read_levels, read_maneuvers
from featroll.systems.hero.powers.builds import Framework
from featroll.systems.hero.powers.catalog import Power, powers_by_name
from featroll.systems.hero.sheet import MOST_POWERS, OwnedPower, Sheet, loosely

_MOST_SHARED_MODIFIERS = 50
_SIXTH_ONLY = ("OCV", "DCV", "OMCV", "DMCV")
_PERSON = re.compile(r"builtIn\.(Superheroic|Heroic|Normal|Main)\.hdt")
_INNATE_MOVEMENT = ("RUNNING", "SWIMMING", "LEAPING")
_GROUPS = {
    "MULTIPOWER": Framework.MULTIPOWER,
    "ELEMENTAL_CONTROL": Framework.ELEMENTAL_CONTROL,
    "VPP": Framework.VARIABLE_POWER_POOL,
    "LIST": None,
}
_WITH_POWERS = ("CHARACTERISTICS", "POWERS", "EQUIPMENT")
_NOT_PLAYED = {
    "SKILLS": "skills other than Paramedics and Combat Skill Levels",
    "PERKS": "perks",
    "TALENTS": "talents",
    "DISADVANTAGES": "disadvantages",
}
_MARTIAL = "MARTIALARTS"
_ABOUT = ("BASIC_CONFIGURATION", "CHARACTER_INFO")
_LEFT_OUT = {
    "IMAGE": "The portrait is left out.",
    "RULES": "The campaign's rules are left out.",
    "TEMPLATE": "The custom template is left out. Any base or price that it changes is read as in the 5th edition.",
}


def read_designer_file(text: str, judge: Judge, leftovers: Leftovers) -> Sheet:
    from featroll.systems.hero.importing.parsing import parse  # the XML parser is slow to import

    root = parse(text, judge)
    if root.tag != "CHARACTER":
        raise InvalidInput(f"This XML is a {quoted(root.tag)}, and a Hero Designer character is a CHARACTER.", "text")
    _refuse_sixth_edition(root)
    sheet = _File(root, judge, leftovers).read()
    judge.note("Added each characteristic's levels to its base, and priced each power by the catalog.")
    return sheet


def _refuse_sixth_edition(root: Element) -> None:
    templates = [root.get("TEMPLATE"), *(each.get("extends") for each in root.tagged("TEMPLATE"))]
    scores = {each.tag for section in root.tagged("CHARACTERISTICS") for each in section.children}
    if any(each.endswith("6E.hdt") for each in templates) or (scores.intersection(_SIXTH_ONLY) and "COM" not in scores):
        raise InvalidInput(SIXTH_EDITION, "text")


class _File:
    def __init__(self, root: Element, judge: Judge, leftovers: Leftovers) -> None:
        self._root, self._judge, self._leftovers = root, judge, leftovers
        self._levels = Levels()
        self._powers: list[OwnedPower] = []
        self._groups: dict[str, Holder] = {}
        self._group_names: Counter[str] = Counter()

    def read(self) -> Sheet:
        root, leftovers = self._root, self._leftovers
        info = next(iter(root.tagged("CHARACTER_INFO")), root)
        name = leftovers.character_name(Place(info.row, info.take("CHARACTER_NAME")))
        root.take("version")
        if (template := root.take("TEMPLATE")) and not _PERSON.fullmatch(template):
            leftovers.warn(Place(root.row, template), "This template's characteristics are read as a person's.")
        # What bears on play goes first, in case the notes run out of room.
        for section in root.children:
            if section.tag in _WITH_POWERS:
                self._read_powers(section)
        for section in root.children:
            if section.tag not in (*_WITH_POWERS, *_ABOUT):
                self._keep_section(section)
        for section in (
            root,
            *(each for each in root.children if each.tag in (*_ABOUT, *_WITH_POWERS, *_NOT_PLAYED, _MARTIAL)),
        ):
            self._keep_details(section)
        values = self._levels.totals(self._judge, leftovers)
        maneuvers = read_maneuvers(root.tagged(_MARTIAL), self._powers, leftovers)
        return Sheet(
            name=name,
            characteristics=values,
            powers=self._powers,
            maneuvers=maneuvers,
            combat_levels=read_levels(root.tagged("SKILLS"), self._powers, maneuvers, leftovers),
            paramedics=self._paramedics(values),
        )

    def _keep_section(self, section: Element) -> None:
        if section.tag in _LEFT_OUT:
            self._leftovers.warn(Place(section.row, section.tag), _LEFT_OUT[section.tag])
        elif section.tag not in (*_NOT_PLAYED, _MARTIAL):
            self._set_aside(section, "This is no part of a Hero Designer character that is known here.")
        elif section.children:
            self._leftovers.keep(Place(section.row, f"{heading(section.tag)}:"))
            for item in section.children:
                self._leftovers.keep(item.place)
            if section.tag != _MARTIAL and any(item.kind != "COMBAT_LEVELS" for item in section.children):
                items = counted(len(section.children), "item")
                message = f"No rule reads {_NOT_PLAYED[section.tag]}, so `notes` has the {items} of this section."
                self._leftovers.warn(Place(section.row, section.tag), message, "notes")

    def _keep_details(self, section: Element) -> None:
        for name, value in section.untaken().items():
            self._leftovers.keep(Place(section.row, detail(name, value)))
        if section.text:
            self._leftovers.keep(Place(section.row, section.text))
        for prose in section.children if section.tag in _ABOUT else ():
            if prose.has_more:
                self._leftovers.keep(prose.place)

    def _set_aside(self, element: Element, why: str) -> None:
        self._leftovers.keep(element.place)
        self._leftovers.warn(element.place, f"{why} It is kept in `notes`.", "notes")

    def _read_powers(self, section: Element) -> None:
        # A framework is its slots' sibling, and may come after them.
        for group in section.children:
            if group.tag in _GROUPS:
                self._read_item(group, Holder(), section)
        for item in section.children:
            if item.tag not in _GROUPS:
                parent = item.get("PARENTID")
                if parent and parent not in self._groups:
                    self._leftovers.warn(item.place, "Its PARENTID names no framework that could be read.")
                self._read_item(item, self._groups.get(parent, Holder()) if parent else Holder(), section)

    def _read_item(self, item: Element, holder: Holder, section: Element) -> None:
        self._judge.check_time()
        item.take("AFFECTS_PRIMARY")
        is_score = item.tag in Characteristic.__members__
        try:
            if item.tag in _GROUPS:
                self._read_group(item)
            elif is_score:
                self._read_score(item, holder, section)
            elif item.kind == "COMPOUNDPOWER":
                self._read_compound(item, holder, section)
            elif (item.tag == "POWER" or item.tag in _INNATE_MOVEMENT) and (power := power_of(item.kind)):
                self._read_power(item, power, holder, section)
            else:
                self._set_aside(item, f"The catalog has no {quoted(item.kind)}.")
        except (InvalidInput, ValidationError) as error:
            self._leftovers.keep(item.place)
            field = field_of(Characteristic(item.tag)) if is_score else "powers"
            self._leftovers.error(item.place, f"{_why(error)} It is left out, and kept in `notes`.", field)

    def _read_group(self, group: Element) -> None:
        framework = _GROUPS[group.tag]
        shared = [modifier for modifier in group.tagged("MODIFIER") if modifier.get("PRIVATE") != "Yes"]
        if framework is Framework.VARIABLE_POWER_POOL:  # its advantages are on the pool's control
            shared = [modifier for modifier in shared if worth(modifier, []) < 0]
        name = group.get("NAME") or group.alias
        # Two Elemental Controls are told apart by their names.
        name = one_line(name, MOST_NAME - 10)
        self._group_names[loosely(name)] += 1
        if (count := self._group_names[loosely(name)]) > 1:
            name = f"{name} ({count})"
        self._groups[group.get("ID")] = Holder(_few(shared), framework, name if framework else None)
        if framework:
            self._set_aside(group, "Its slots are on the sheet, but no rule holds them to its reserve.")
        else:
            self._leftovers.keep(group.place)

    def _read_compound(self, compound: Element, holder: Holder, section: Element) -> None:
        self._set_aside(compound, "Each part of a compound power is a power by itself on the sheet.")
        shared = _few([*compound.tagged("MODIFIER"), *holder.modifiers])
        holder = holder._replace(modifiers=shared, compound_name=compound.get("NAME"), is_carried=compound.is_carried)
        for part in compound.children:
            if part.tag not in ("MODIFIER", "ADDER", "NOTES"):
                self._read_item(part, holder, section)

    def _read_score(self, score: Element, holder: Holder, section: Element) -> None:
        if not score.counts_in_total:
            self._set_aside(score, "The file leaves this out of the totals, and so does the sheet.")
            return
        if not (score.is_carried and holder.is_carried):
            self._set_aside(score, "This is not carried, so it is left out of the totals.")
            return
        self._levels.add(score)
        if score.alias == score.tag:
            score.take("ALIAS")
        as_power = section.tag != "CHARACTERISTICS"
        if as_power or score.has_more:
            self._leftovers.keep(score.place)
        if score.tagged("MODIFIER") or holder.framework or (as_power and score.get("AFFECTS_PRIMARY") == "No"):
            message = f"Its levels are added to {score.tag} as if always on. See `notes` for when they are."
            self._leftovers.warn(score.place, message, field_of(Characteristic(score.tag)))

    def _read_power(self, element: Element, power: Power, holder: Holder, section: Element) -> None:
        if standard := powers_by_name().get(fold(element.alias)) == power or element.alias == element.kind:
            element.take("ALIAS")
        if element.tag in _INNATE_MOVEMENT and not element.whole("LEVELS") and not element.has_more:
            return  # everyone has this much
        if len(self._powers) == MOST_POWERS:
            raise InvalidInput(f"A sheet holds {MOST_POWERS} powers.")
        field = f"powers.{len(self._powers)}"
        name = element.take("NAME") or holder.compound_name or ("" if standard else element.take("ALIAS"))
        name = self._leftovers.name(Place(element.row, name), f"{field}.name")
        effect = self._leftovers.name(Place(element.row, element.take("SFX")), f"{field}.specialEffect")
        reader = PowerReader(element, power, holder)
        owned = reader.read(self._unique(name, power), None if effect in ("", "Default") else effect)
        if element.tag in _INNATE_MOVEMENT and self._joins_bought_movement(owned, reader):
            self._leftovers.keep(element.place)
            return
        self._powers.append(owned)
        if element.has_more or section.tag == "EQUIPMENT":
            prefix = "Equipment: " if section.tag == "EQUIPMENT" else ""
            self._leftovers.keep(Place(element.row, prefix + element.in_words()))
        for doubt in reader.doubts:
            self._leftovers.warn(element.place, doubt, field)

    def _joins_bought_movement(self, owned: OwnedPower, reader: PowerReader) -> bool:
        """Running may be bought as a characteristic and as a power. A move uses one power, so they are joined."""
        for position, earlier in enumerate(self._powers):
            if earlier.power == owned.power:
                amount = earlier.units + owned.units
                if not reader.doubts and amount <= MOST_POINTS and _but_for_size(earlier) == _but_for_size(owned):
                    self._powers[position] = earlier.but(amount=amount)
                    return True
        if any(earlier.power == owned.power for earlier in self._powers):
            reader.doubts.append(f"A move with it does not add the inches of the other {owned.power} on the sheet.")
        return False

    def _unique(self, name: str, power: Power) -> str | None:
        """A sheet tells its powers apart by name, and Hero Designer does not."""
        taken, label, count = {loosely(each.label) for each in self._powers}, name or power.name, 1
        while loosely(label) in taken:
            count += 1
            label = f"{(name or power.name)[: MOST_NAME - 10]} ({count})"
        return label if name or count > 1 else None

    def _paramedics(self, values: CharacteristicValues) -> int | None:
        """The skill as it is usually bought. Any other way stays in the notes alone."""
        for skill in (each for section in self._root.tagged("SKILLS") for each in section.children):
            usual = skill.get("CHARACTERISTIC") in ("INT", "") and re.fullmatch("[0-9]?", skill.get("LEVELS"))
            partial = "Yes" in map(skill.get, ("FAMILIARITY", "PROFICIENCY", "LEVELSONLY"))
            if skill.kind == "PARAMEDICS" and usual and not partial:
                intelligence = bought_value(self._judge, values, Characteristic.INT)
                return min(roll_target(self._judge, intelligence) + skill.whole("LEVELS"), 100)
        return None


def _few(modifiers: list[Element]) -> tuple[Element, ...]:
    if len(modifiers) > _MOST_SHARED_MODIFIERS:
        raise InvalidInput(f"It has over {_MOST_SHARED_MODIFIERS} modifiers.")
    return tuple(modifiers)


def _but_for_size(power: OwnedPower) -> OwnedPower:
    return power.model_copy(update={"name": None, "amount": None, "special_effect": None})


def _why(error: InvalidInput | ValidationError) -> str:
    if isinstance(error, InvalidInput):
        return error.detail
    fault = error.errors()[0]
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, InvalidInput):
        return cause.detail
    return f"A sheet cannot hold its `{fault['loc'][0] if fault['loc'] else 'values'}`: {fault['msg'].lower()}."
