"""What `--write` flags ask for."""

import re

from featroll.cli.arguments import FILE, WRITE, Given, Misuse
from featroll.cli.files import File, real_path, writable
from featroll.cli.flags import sheet_fields
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import listed, nearest, quoted


def destinations(operation: Operation, given: Given) -> dict[File, str]:
    """Each file with the character that goes to it, by their path in the result, or "" for the only one."""
    slots = sheet_fields(operation.result)
    found: dict[File, str] = {}
    for text in (text for flag, text in given if flag is WRITE):
        named = re.fullmatch(r"(\w+)((?:\.\w+)*)=(.*)", text, re.DOTALL)
        if named and named[1] not in slots:
            detail = f"The result has no character {quoted(named[1])}. For a file with = in its name, start with ./"
            raise Misuse(detail, WRITE.name, nearest(named[1], slots))
        if not named and len(slots) > 1:
            raise Misuse(f"Say which character: {listed(f'{slot}=FILE' for slot in slots)}.", WRITE.name)
        slot, which, name = (named[1], named[1] + named[2], named[3]) if named else (slots[0], "", text)
        file = writable(name, WRITE.name)
        if any(flag is FILE and real_path(source) == file.path for flag, source in given):
            raise file.refusal("it is the file being imported")
        # Twins have one name, so only the flags tell their files apart.
        readers = [f.key for f, source in given if f.placeholder == "CHARACTER" and real_path(source) == file.path]
        if readers and slot not in readers and slot in members(operation.input):
            raise file.refusal(f"it holds the {readers[0]}, not the {slot}")
        if any(file.path == earlier.path for earlier in found):
            raise Misuse(f'"{name}" is given twice.', WRITE.name)
        found[file] = which
    return found
