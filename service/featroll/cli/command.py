"""Running one operation, here or on a server."""

import os
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path

import orjson
from pydantic import ValidationError

from featroll.cli.arguments import API_KEY, FILE, INPUT, JSON, OVERWRITE, SIDE, URL, Given, Misuse, settings_in
from featroll.cli.characters import as_json
from featroll.cli.destinations import destinations
from featroll.cli.fights import Progress
from featroll.cli.files import NotWritten
from featroll.cli.flags import as_typed, flag_name, is_own_character, with_flags
from featroll.cli.readable import readable
from featroll.cli.reading import Reader
from featroll.cli.sides import sides_in
from featroll.cli.terminal import complain, show, show_json
from featroll.cli.writing import Output
from featroll.core.errors import BadConfiguration, FeatrollError, SnapshotNotFound
from featroll.core.limits import Limits
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.shapes import members

Caller = Callable[[Operation, Json], bytes]


def run(operation: Operation, given: Given) -> int:
    settings, limits = settings_in(given), limits_here()
    call = caller(settings, limits)
    wanted = destinations(operation, given)
    reader = Reader(operation, limits)
    fields = reader.fields(given)
    output = Output(operation, fields, wanted, reader.contents, overwrite=OVERWRITE.name in settings)
    try:
        body = call(operation, fields)
    except FeatrollError as error:
        raise _in_flags(error, operation, given, fields) from None
    result, status = orjson.loads(body), 0
    try:
        # Before printing, which a closed pipe would cut short.
        output.write(result)
    except NotWritten as error:
        status = complain(error, as_json=JSON.name in settings)
    if JSON.name in settings:
        show_json(body)
    else:
        show(readable(operation, result, snapshots=bool(_server(settings))))
    return status


def _server(settings: dict[str, str]) -> str:
    return settings.get(URL.name, os.environ.get("FEATROLL_URL", ""))


def caller(settings: dict[str, str], limits: Limits) -> Caller:
    """What makes a call and gives its JSON: the server that the flags name, or else the rules in this process."""
    if not (url := _server(settings)):
        if API_KEY.name in settings:
            raise Misuse(f"A key is for a server: give {URL.name} too.", API_KEY.name)
        return partial(_call_here, limits=limits)
    from featroll.cli.remote import call_server

    key = settings.get(API_KEY.name, os.environ.get("FEATROLL_CLIENT_KEY", ""))
    return lambda operation, fields: call_server(url, key, operation, as_json(fields))


def limits_here() -> Limits:
    """The same variables as the server reads, without the start-up cost of all its settings."""
    named = {name: os.environ.get(f"FEATROLL_{name.upper()}") for name in Limits.model_fields}
    try:
        return Limits.model_validate({name: text for name, text in named.items() if text})
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadConfiguration(f"FEATROLL_{str(fault['loc'][0]).upper()}: {fault['msg']}.") from None


def _call_here(operation: Operation, fields: Json, limits: Limits) -> bytes:
    from featroll.runner.local import LocalRunner

    folder = os.environ.get("FEATROLL_HOUSE_RULES")
    # These protect a server's other clients, and here there are none.
    limits = limits.model_copy(
        update=dict.fromkeys(("max_work_seconds", "max_simulation_seconds", "max_simulation_steps"), inf)
    )
    progress = Progress()
    try:
        result = LocalRunner(Path(folder) if folder else None, limits).run(operation, fields, progress)
    except FeatrollError as error:
        if isinstance(error, SnapshotNotFound):
            error.detail = f"Snapshots live on a server: give {URL.name}, or the character's file."
        elif error.field == "houseRules" and not folder:
            error.detail += " Set FEATROLL_HOUSE_RULES to the folder that holds them."
        elif error.code == "INTERNAL":
            error.detail += f" {error.__cause__!r}"
        raise
    finally:
        progress.wipe()
    return result.__pydantic_serializer__.to_json(result)


def _in_flags(error: FeatrollError, operation: Operation, given: Given, fields: Json) -> FeatrollError:
    """The API's error, told in terms of what was typed."""
    if isinstance(error, Misuse) or not error.field:
        return error
    key, _, inside = error.field.partition(".")
    member = members(operation.input).get(key)
    typed = {flag.key for flag, _ in given}
    if is_own_character(operation, key) and key not in typed:
        key = next((form for form in ("sheet", "document") if form in typed), key)
    if key == "combatants" and key not in typed and SIDE.name in settings_in(given):
        position, _, inside = inside.partition(".")
        flag = f"{SIDE.name} {'='.join(sides_in(given)[int(position)])[:60]}" if position.isdigit() else SIDE.name
    elif key in typed or (member and key not in fields):
        flag = flag_name(key)
    elif key == operation.upload and INPUT.name not in settings_in(given):
        flag = FILE.name
    else:
        flag, inside = INPUT.name, error.field
    if flag != INPUT.name and not inside:
        error.detail = with_flags(operation, error.detail.replace("This field is", "This flag is"))
    if member and member.shape.item.kind == "enum":
        error.suggestions = [as_typed(choice) for choice in error.suggestions]
    if flag != INPUT.name and inside.isdigit():
        inside = f"value {int(inside) + 1}"
    error.extras["flag"] = f"{flag} ({inside})" if inside and inside != "snapshot" else flag
    return error
