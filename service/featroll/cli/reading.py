"""From flags, files and standard input to an operation's input."""

import re
import sys
from pathlib import Path
from typing import Any

import orjson

from featroll.cli.arguments import AUTO, CHARSET, FILE, INPUT, SIDE, Given, Misuse, settings_in
from featroll.cli.characters import as_character, as_json
from featroll.cli.files import real_path
from featroll.cli.flags import flag_name, is_own_character, is_scene, takes_commas
from featroll.cli.sides import combatants
from featroll.core.errors import FeatrollError
from featroll.core.flat import from_text, is_character
from featroll.core.limits import Limits
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.shapes import Shape, members
from featroll.core.text import decode, quoted

_SNAPSHOT = re.compile(r"[a-z0-9]+_[0-9a-f]{32}")


class Reader:
    """Reads one command's input. Values that do not fit their field pass through, for the API to refuse."""

    def __init__(self, operation: Operation, limits: Limits) -> None:
        self._operation = operation
        self._limits = limits
        self._piped: str | None = None
        self._taken: set[str] = set()  # the parts of standard input that flags have used
        self.contents: dict[Path, bytes] = {}  # each file as it was read

    def fields(self, given: Given) -> Json:
        settings = settings_in(given)
        fields: Json = {}
        for flag, text in given:
            try:
                if flag.key:
                    self._add(fields, flag.key, text)
            except FeatrollError as error:
                raise error.under(flag.name) from None
        if SIDE.name in settings or AUTO.name in settings:
            fields["combatants"] = fields.get("combatants", []) + combatants(given, lambda s: self._character(s, ""))
        if INPUT.name in settings:
            fields = self._whole(settings[INPUT.name]) | fields
        if upload := self._operation.upload:
            if upload in fields and FILE.name in settings:
                raise Misuse(f"Give only one of FILE and {flag_name(upload)}: they say the same thing.")
            if FILE.name not in settings and upload not in fields and sys.stdin and sys.stdin.isatty():
                raise Misuse("Name the file to read, or give - to type or paste it.")
            if upload not in fields:
                fields[upload] = self._text(settings.get(FILE.name, "-"), charset=settings.get(CHARSET.name))
            elif CHARSET.name in settings:
                raise Misuse("It is for a FILE, and none is read.", CHARSET.name)
        return fields

    def _whole(self, source: str) -> Json:
        try:
            whole = self._json(source)
        except FeatrollError as error:
            raise error.under(INPUT.name) from None
        if not isinstance(whole, dict):
            raise Misuse("Should be a JSON object.", INPUT.name)
        return whole

    def _add(self, fields: Json, key: str, text: str) -> None:
        shape = members(self._operation.input)[key].shape
        if is_own_character(self._operation, key):
            forms = {form: value for form, value in self._character(text, key).items() if form in ("sheet", "document")}
            if not forms:
                raise Misuse("It needs the character itself, not a snapshot id.")
            if forms.keys() & fields.keys():
                raise Misuse("Give only one of --sheet or --document: they say the same thing.")
            fields |= forms
        elif shape.kind == "array":
            fields.setdefault(key, []).extend(self._items(shape.of, text, key))
        else:
            fields[key] = self._value(shape, text, key)

    def _items(self, item: Shape, text: str, key: str) -> list[Any]:
        free_text = item.kind == "string" and item.of is None
        if re.match(r'\s*\[\s*["\]]' if free_text else r"\s*\[", text):
            return [self._with_characters(item, each, key) for each in self._json(text)]
        if not takes_commas(item):
            value = self._value(item, text, key)
            return [self._with_characters(item, each, key) for each in value] if type(value) is list else [value]
        if item.kind == "string" and re.search(r"[0-9],[0-9]{3}(?![0-9])", text):
            raise Misuse(f"{quoted(text)} could be one value or two. Drop the comma, or put a space after it.")
        return [from_text(item, part.strip()) for part in text.split(",")]

    def _value(self, shape: Shape, text: str, key: str) -> Any:
        if is_character(shape):
            return self._character(text, key)
        if is_scene(shape):
            return self.scene(text)
        if shape.kind in ("object", "json", "array"):
            return self._with_characters(shape, self._json(text), key)
        if re.search("[\ud800-\udfff]", text):
            raise Misuse("The value is not valid text in this terminal's encoding.")
        return from_text(shape, text)

    def _with_characters(self, shape: Shape, value: Any, key: str) -> Any:
        """Inside a flag's JSON, a character may be given in all the ways that a flag can give one."""
        if is_character(shape) and isinstance(value, str | dict):
            return self._character(value, key) if isinstance(value, str) else as_character(value, key, "")
        if shape.kind == "array" and isinstance(value, list):
            return [self._with_characters(shape.of, item, key) for item in value]
        if shape.kind == "object" and isinstance(value, dict):
            known = members(shape.of)
            return {k: self._with_characters(known[k].shape, v, k) if k in known else v for k, v in value.items()}
        return value

    def _character(self, source: str, key: str) -> Json:
        if _SNAPSHOT.fullmatch(source) and not _exists(source):
            return {"snapshot": source}
        which = ""
        if "#" in source and not _is_inline(source) and not _exists(source):
            source, _, which = source.rpartition("#")
        return as_character(self._json(source, which), key, which)

    def scene(self, source: str) -> Any:
        """A snapshot id, a document, or an earlier command's output, as the API takes a scene."""
        if _SNAPSHOT.fullmatch(source) and not _exists(source):
            return {"snapshot": source}
        value = self._json(source)
        if isinstance(value, dict) and isinstance(value.get("scene"), dict):
            return {"document": value["scene"].get("document")}
        return {"document": as_json(value).decode()} if isinstance(value, dict) and "format" in value else value

    def _json(self, source: str, part: str = "") -> Any:
        inline = _is_inline(source)
        text = source if inline else self._text(source, part)
        try:
            return orjson.loads(text)
        except orjson.JSONDecodeError as error:
            where = "The value" if inline else _named(source)
            hint = " Give the command before it --json." if source == "-" and not _is_inline(text) else ""
            raise Misuse(f"{where} is not valid JSON: {error.msg}, on line {error.lineno}.{hint}") from None

    def _text(self, source: str, part: str = "", charset: str | None = None) -> str:
        if source != "-":
            return self._read(source, charset)
        if self._taken and (not part or {"", part} & self._taken):
            raise Misuse("Standard input is given twice. To take two characters from it, name each, as in -#target.")
        self._taken.add(part)
        self._piped = self._piped or self._read(source, charset)
        return self._piped

    def _read(self, source: str, charset: str | None) -> str:
        room = self._limits.max_import_bytes
        try:
            if source == "-":
                data = sys.stdin.buffer.read(room + 1) if sys.stdin else b""
            else:
                with Path(source).open("rb") as file:
                    data = self.contents[real_path(source)] = file.read(room + 1)
        except (OSError, ValueError) as error:
            raise Misuse(f"{_named(source)} cannot be read: {getattr(error, 'strerror', error)}.") from None
        if len(data) > room:
            raise self._limits.exceeded("max_import_bytes", f"{_named(source)} has too many bytes")
        try:
            text = decode(data, charset)
        except UnicodeError as error:
            raise Misuse(f"{_named(source)} cannot be read. {error}") from None
        if not text.strip():
            raise Misuse(f"{_named(source)} is empty.")
        return text


def _is_inline(source: str) -> bool:
    return source.lstrip().startswith(("{", "[")) and not _exists(source)


def _exists(source: str) -> bool:
    try:
        return Path(source).exists()
    except OSError:  # too long for a name
        return False


def _named(source: str) -> str:
    return "Standard input" if source == "-" else f'The file "{source}"'
