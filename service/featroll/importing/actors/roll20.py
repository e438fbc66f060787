"""Roll20's characters, whose lists are spread over attributes such as `repeating_Powers_-Qa1_Power_Name`."""

import re

from featroll.importing.shared.documents import Object
from featroll.importing.shared.vocabulary import squeeze

_REPEATING = re.compile(r"repeating_([^_]{1,40})_([^_]{1,40})_(.{1,60})")


def with_lists(attributes: Object) -> Object:
    """The attributes, with those of each repeating section gathered into a list of items under its name."""
    sections: dict[str, dict[str, Object]] = {}
    others: Object = {}
    for name, attribute in attributes.items():
        value = {key: each for key, each in attribute.items() if key not in ("id", "_id") or " " in str(each)}
        if (match := _REPEATING.fullmatch(name)) and value.keys() <= {"current", "max"} and not value.get("max"):
            section, row, field = match.groups()
            sections.setdefault(section, {}).setdefault(row, {})[field] = value.get("current")
        else:
            others[name] = value
    for section, rows in sections.items():
        others[f"{section} " if section in others else section] = [_item(section, row) for row in rows.values()]
    return others


def _item(section: str, fields: Object) -> Object:
    """In the section `Powers`, `Power_Name` is the name. Beside it `Power` is the rank, and alone it is the name."""
    prefix = re.compile(rf"^{re.escape(section.rstrip('sS'))}s?[_-]?", re.IGNORECASE)
    short = {field: prefix.sub("", field) for field in fields}
    bare = "value" if "name" in map(squeeze, short.values()) else "name"
    item: Object = {}
    for field, value in fields.items():
        key = short[field] or bare
        item[field if key in item else key] = value
    return item
