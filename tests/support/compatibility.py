"""What a new schema would break for a program written against an old one.

A break is the name of what broke, such as `NthDebt.id`, `NthColor.RED` or `/v1/nth/feat`, and what became of it.
"""

import re
from fnmatch import fnmatchcase

from graphql import build_schema, find_breaking_changes, find_dangerous_changes

_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")


def unannounced(breaks, changelog, api):
    """The breaks in `api` that the unreleased "What you must change" does not name in backticks, where `*` is any text.

    An entry that begins "In GraphQL" or "In REST" speaks for that one alone.
    """
    unreleased = changelog.partition("\n## Unreleased\n")[2].partition("\n## ")[0]
    entries = unreleased.partition("### What you must change\n")[2].partition("\n### ")[0].split("\n- ")
    other = "In REST" if api == "GraphQL" else "In GraphQL"
    named = {name for entry in entries if not entry.startswith(other) for name in re.findall("`(.*?)`", entry)}
    return [(name, what) for name, what in breaks if not any(fnmatchcase(name, each) for each in named)]


def graphql_breaks(old_text, new_text):
    old, new = build_schema(old_text), build_schema(new_text)
    defaults = [change for change in find_dangerous_changes(old, new) if "DEFAULT" in change.type.name]
    for change in find_breaking_changes(old, new) + defaults:
        field = re.search(r"\w+\.\w+", change.description)
        yield field[0] if field else change.description.split()[0], change.description


def openapi_breaks(old, new):
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            if after := new["paths"].get(path, {}).get(method):
                yield from _operation_breaks(before, after, path, _input_name(methods["post"]))
            else:
                yield path, f"has lost {method}"
    for name, before in old["components"]["schemas"].items():
        if after := new["components"]["schemas"].get(name):
            # An enum may gain values but not lose them, whichever way it travels.
            yield from _schema_breaks(before, after, name, is_input=name.endswith("Input"))
        else:
            yield name, "is gone"


def _input_name(post):
    return post["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]


def _operation_breaks(before, after, path, input_name):
    if before["operationId"] != after["operationId"]:
        yield path, "has another operationId"
    yield from _schema_breaks(_parameters(before), _parameters(after), input_name, is_input=True)
    if after.get("requestBody", {}).get("required") and not before["requestBody"]["required"]:
        yield path, "now needs a body"
    for part, is_input in ((lambda op: op.get("requestBody", {}), True), (lambda op: op["responses"]["200"], False)):
        for media, content in part(before).get("content", {}).items():
            now = part(after).get("content", {}).get(media, {}).get("schema", {})
            yield from _schema_breaks(content["schema"], now, path, is_input)


def _parameters(operation):
    parameters = operation.get("parameters", [])
    return {
        "properties": {each["name"]: each["schema"] for each in parameters},
        "required": [each["name"] for each in parameters if each["required"]],
    }


def _schema_breaks(before, after, where, is_input):
    for key in ("$ref", "allOf", "type", "format", "default"):
        if before.get(key) != after.get(key):
            yield where, f"has another {key}"
    for value in set(before.get("enum", ())) - set(after.get("enum", ())):
        yield f"{where}.{value}", "is gone"
    # What we take may only widen, and what we give may only narrow.
    narrow, wide = (before, after) if is_input else (after, before)
    if narrow.get("nullable") and not wide.get("nullable"):
        yield where, "has changed whether it may be null"
    for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
        yield f"{where}.{name}", "has changed whether it is required"
    if is_input:
        yield from _tightened(before, after, where)
    if "items" in before:
        yield from _schema_breaks(before["items"], after.get("items", {}), where, is_input)
    for name, field in before.get("properties", {}).items():
        if name in after.get("properties", {}):
            yield from _schema_breaks(field, after["properties"][name], f"{where}.{name}", is_input)
        else:
            yield f"{where}.{name}", "is gone"


def _tightened(before, after, where):
    for key, bound in after.items():
        if key in (*_FLOORS, *_CEILINGS, "pattern", "exclusiveMinimum", "exclusiveMaximum") and bound != before.get(
            key
        ):
            looser = key in before and (
                bound < before[key] if key in _FLOORS else key in _CEILINGS and bound > before[key]
            )
            if not looser:
                yield where, f"has a tighter {key}"
