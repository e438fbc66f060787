"""An operation's inputs as flags: their names, how they are described, and an input written as a command."""

import json
import re
import shlex
from functools import partial
from typing import Any

from featroll.cli.arguments import AUTO, CHARSET, COMMON, FILE, OVERWRITE, SIDE, WRITE, Flag
from featroll.core.characters import BaseSheet, Reference, SheetOrDocument
from featroll.core.common import SnapshotInput
from featroll.core.flat import is_character
from featroll.core.model import Json, Model
from featroll.core.operation import Operation
from featroll.core.shapes import Member, Shape, members
from featroll.core.text import figure

_PLACEHOLDERS = {"boolean": "", "integer": "N", "number": "NUMBER", "enum": "CHOICE", "string": "TEXT"}


def flag_name(key: str) -> str:
    """`columnShift` as `--column-shift`."""
    if key == "input":  # every command already has --input, for its whole input
        return "--option-input"
    return "--" + re.sub("([A-Z])", r"-\1", key).lower()


def flags_of(operation: Operation) -> list[Flag]:
    """Its own flags, then the common ones that apply to it."""
    own = [
        Flag(
            flag_name(key),
            _placeholder(operation, member),
            partial(_help, operation, member),
            key,
            member.shape.kind == "array",
        )
        for key, member in members(operation.input).items()
    ]
    common = [flag for flag in COMMON if flag not in (WRITE, OVERWRITE) or sheet_fields(operation.result)]
    sides = [SIDE, AUTO] if operation.any_game and "combatants" in members(operation.input) else []
    return [*([FILE, CHARSET] if operation.upload else []), *sides, *own, *common]


def sheet_fields(model: type[Model]) -> list[str]:
    """The fields that hold a character or a sheet, however deep."""
    objects = {
        key: member.shape.item.of for key, member in members(model).items() if member.shape.item.kind == "object"
    }
    return [key for key, kind in objects.items() if issubclass(kind, BaseSheet) or sheet_fields(kind)]


def is_own_character(operation: Operation, key: str) -> bool:
    """Whether the input itself is the character, as saveCharacter's is, and `key` one of its forms."""
    return issubclass(operation.input, SheetOrDocument) and key in ("sheet", "document")


def is_scene(shape: Shape) -> bool:
    return shape.kind == "object" and issubclass(shape.of, Reference) and not is_character(shape)


def takes_commas(item: Shape) -> bool:
    """Free text may hold a comma, so a list of it is never split."""
    return item.kind in ("integer", "number", "enum") or (item.kind == "string" and item.of is not None)


def _placeholder(operation: Operation, member: Member) -> str:
    item = member.shape.item
    if is_character(item) or is_own_character(operation, member.key):
        return "CHARACTER"
    if is_scene(item):
        return "SCENE"
    word = item.of.format.upper() if item.kind == "string" and item.of else _PLACEHOLDERS.get(item.kind, "JSON|FILE")
    if member.shape.kind != "array":
        return word
    return f"{word},..." if takes_commas(item) else word or "true|false"


def _help(operation: Operation, member: Member) -> str:
    item = member.shape.item
    notes = [with_flags(operation, member.description)]
    if item.kind == "enum":
        notes.append(f"One of: {', '.join(as_typed(choice) for choice in item.of)}.")
    elif item.kind == "string" and item.of and item.of.example not in member.description:
        notes.append(f'Such as "{item.of.example}".')
    elif is_scene(item):
        notes.append("Give its document, or an earlier command's --json output, as a file or - for standard input.")
    elif item.kind == "object" and not is_character(item):
        notes.append(f"Fields: {', '.join(members(item.of))}.")
    elif span := number_range(item):
        notes.append(f"{span[0].upper()}{span[1:]}.")
    if member.shape.kind == "array" and not takes_commas(item):
        notes.append("Repeat the flag for each.")
    if member.required and member.key != operation.upload:
        notes.append("Required.")
    elif member.default is True:
        notes.append(f"On unless --no-{flag_name(member.key)[2:]} is given.")
    elif member.default:
        notes.append(f"Default: {_as_text(member.shape, member.default)}.")
    return " ".join(notes)


def number_range(shape: Shape) -> str:
    """`1 to 100`, or nothing for a shape with no such bounds."""
    bounds = {key: figure(value) if value % 1 == 0 else value for key, value in shape.bounds.items() if len(key) == 2}
    if bounds.keys() == {"ge", "le"}:
        return f"{bounds['ge']} to {bounds['le']}"
    words = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
    return " and ".join(f"{word} {bounds[key]}" for key, word in words.items() if key in bounds)


def with_flags(operation: Operation, text: str) -> str:
    """The API's words, with each input that they name in backticks named as a flag."""
    keys = members(operation.input)
    return re.sub(r"`(\w+)`", lambda found: flag_name(found[1]) if found[1] in keys else found[0], text)


def as_typed(choice: str) -> str:
    """`GRAND_SLAM` as `grand-slam`."""
    return choice.lower().replace("_", "-")


def as_arguments(operation: Operation, fields: Json) -> list[str]:
    """The flags that give this input."""
    words = []
    for key, value in fields.items():
        name, shape = flag_name(key), members(operation.input)[key].shape
        if shape.kind == "boolean" and value is not None:
            words.append(name if value else f"--no-{name[2:]}")
        elif value is not None:
            bare = is_character(shape) and value.keys() == {"sheet"}
            text = _as_text(shape, value["sheet"] if bare else value)
            words += [f"{name}={text}"] if text.startswith("--") else [name, text]
    return words


def _as_text(shape: Shape, value: Any) -> str:
    if isinstance(value, list) and value and takes_commas(shape.item):
        items = [_as_text(shape.of, item) for item in value]
        if shape.item.kind != "string" or not any(re.search(",|^[0-9]{3}", item) for item in items):
            return ",".join(items)
    if isinstance(value, str):
        return as_typed(value) if shape.kind == "enum" else value
    return json.dumps(value, ensure_ascii=False)


def example_command(operation: Operation) -> str:
    """The operation's example, as a shell takes it."""
    fields = dict(operation.example)
    upload = fields.pop(operation.upload, None) if operation.upload else None
    server = ["--url", "http://127.0.0.1:8000"] if issubclass(operation.input, SnapshotInput) else []
    command = shlex.join(["featroll", operation.system, operation.slug, *as_arguments(operation, fields), *server])
    return command if upload is None else f"{command} <<'END'\n{upload.rstrip()}\nEND"
