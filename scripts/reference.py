"""The reference of every operation, as Markdown, from the declarations."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from featroll import FeatrollError, Rules
from featroll.cli.flags import example_command, number_range
from featroll.contract.ids import graphql_members
from featroll.contract.rest import has_get
from featroll.core.game import topic_of
from featroll.core.model import Choice, Json, Model
from featroll.core.operation import Operation, RolledResult, RollingInput
from featroll.core.rulebook import Contents, Rulebook
from featroll.core.shapes import Member, Shape, describe, members, own_id, type_name
from featroll.runner.registry import all_contents, all_operations

_NOTICE = "<!-- Generated from the declarations by scripts/generate. Do not edit. -->"
_INDEX = """\
# Reference

Every operation of every game. One declaration gives each its names, and they all give the same result:

| Through | `nth.payDebt` is | Its input `debtId` is |
| --- | --- | --- |
| REST | `POST /v1/nth/pay-debt` | `debtId` in the JSON body |
| GraphQL | `nthPayDebt(input: ...)` | `debtId` |
| [Command line](../command-line.md) | `featroll nth pay-debt` | `--debt-id` |
| [Python](../library.md) | `rules.nth.pay_debt(...)` | `debt_id` |

An input with no default may be left out, unless it is marked required or its operation needs it or an alternative.
Where a route also answers `GET`, its flat inputs are query parameters. Types have their names in the schemas; one
that is both sent and returned has `Input` added to its name when sent."""


def reference_pages() -> dict[str, str]:
    pages = {"README.md": _index()} | {f"{system.name}.md": _game(system) for system in all_contents()}
    pages |= {f"{system.name}-powers.md": _powers(system) for system in all_contents() if "powers" in system.operations}
    return {name: "\n\n".join([_NOTICE, *blocks]) + "\n" for name, blocks in pages.items()}


def _index() -> Iterator[str]:
    yield _INDEX
    games = [(f"[{s.name}]({s.name}.md)", _prose(s.title), str(len(s.operations))) for s in all_contents()]
    yield _table(("Game", "Title", "Operations"), games)
    yield "## Common inputs"
    yield "Every operation takes `houseRules`. One that rolls dice takes `rolls` or `seed`."
    yield _inputs(members(RollingInput).values(), "")
    yield "## Common results"
    yield "Every result has `summary`, `steps` and `caveats`. One that rolls dice has `dice`."
    yield _results(members(RolledResult).values(), "")
    yield from _types("")


def _game(system: Contents) -> Iterator[str]:
    yield f"# {_prose(system.title)}: reference"
    yield "The [index](README.md) has the inputs and results that all operations share, and how each name is spelt."
    if "powers" in system.operations:
        yield f"The game's powers have [a list of their own]({system.name}-powers.md)."
    operations = system.operations.values()
    rows = [(f"[{op.name}](#{op.name.lower()})", _prose(op.description.partition("\n")[0])) for op in operations]
    yield _table(("Operation", "What it does"), rows)
    rules = Rules()
    if isinstance(system, Rulebook):
        rules.call(f"{system.name}.saveCharacter", {"sheet": system.sheet.example})  # examples name its snapshot
    for operation in operations:
        yield from _operation(operation, rules)
    if isinstance(system, Rulebook):
        yield from _figures(rules.call(f"{system.name}.tables", {})["tables"])
    yield from _types(system.name)


def _figures(tables: list[Json]) -> Iterator[str]:
    yield "## Where the figures come from"
    yield "A table has the status of its least certain row. [`tables`](#tables) returns each row with its own."
    rows = [
        (
            f"`{table['id']}`",
            table["status"].lower(),
            *(_prose(table[key] or "") for key in ("title", "source", "method")),
        )
        for table in tables
    ]
    yield _table(("Table", "Status", "Holds", "Source", "Method"), rows)


def _powers(system: Contents) -> Iterator[str]:
    """The game's own list of powers, a section for each kind of effect."""
    powers = Rules().call(f"{system.name}.powers", {})["powers"]
    yield f"# {_prose(system.title)}: powers"
    yield f"These are the {len(powers)} powers that [`{system.name}.powers`]({system.name}.md#powers) lists."
    for kind in sorted({power["kind"] for power in powers}, key=lambda kind: (kind is None, kind)):
        yield f"## {(kind or 'no effect in a fight').replace('_', ' ').capitalize()}"
        rows = [_power_cells(power) for power in powers if power["kind"] == kind]
        filled = [heading for heading in rows[0] if any(row[heading] for row in rows)]
        yield _table(tuple(filled), (tuple(_prose(row[heading]) for heading in filled) for row in rows))


def _power_cells(power: Json) -> dict[str, str]:
    return {
        "Power": power["name"],
        "What it does": power["description"] or "",
        "Other names": ", ".join(power.get("otherNames") or power.get("aliases") or ()),
        "Stunts": ", ".join(power.get("stunts", ())),
        "Status": power.get("status", "").lower(),
    }


def _operation(operation: Operation, rules: Rules) -> Iterator[str]:
    yield f"## {operation.name}"
    yield _prose(operation.description)
    kind = "mutation" if operation.mutation else "query"
    signature = f"{operation.field}(input: {type_name(operation.input, as_input=True)}): {type_name(operation.result)}"
    raw = f", or the file itself as the body in place of `{operation.upload}`" if operation.upload else ""
    yield (
        f"- REST: `POST {operation.path}`{', or `GET`' if has_get(operation) else raw}\n"
        f"- GraphQL: {kind} `{signature}`\n"
        f"- Command: `featroll {operation.system} {operation.slug}`"
    )
    for model, common, table, title in (
        (operation.input, RollingInput, _inputs, "inputs"),
        (operation.result, RolledResult, _results, "results"),
    ):
        fields = members(model).values()
        shared = [member for member in fields if member == members(common).get(member.key)]
        if own := [member for member in fields if member not in shared]:
            yield table(own, operation.system)
        if shared:
            yield f"[Common {title}](README.md#common-{title}): {', '.join(f'`{each.key}`' for each in shared)}."
    yield "Example:"
    yield f"```json\n{json.dumps(operation.example, ensure_ascii=False)}\n```"
    yield f"```sh\n{example_command(operation)}\n```"
    with suppress(FeatrollError):  # a failing example is for the tests to report
        yield f"> {_prose(rules.call(operation.id, operation.example)['summary'])}"


def _types(system: str) -> Iterator[str]:
    """Each type that belongs to this game, or to none, once."""
    sent = {kind for operation in all_operations() for kind in _inside(operation.input)}
    returned = _returned()
    yield "## Types" if system else "## Shared types"
    for kind in sorted((kind for kind in sent | returned if _page_of(kind) == system), key=_heading):
        yield f"### {_heading(kind)}"
        yield _prose(describe(kind))
        if issubclass(kind, Choice):
            yield f"One of {', '.join(f'`{choice}`' for choice in kind)}."
            continue
        if kind not in returned and type_name(kind, as_input=True) != _heading(kind):
            yield f"In the schemas it is `{type_name(kind, as_input=True)}`."
        if "id" in members(kind) and own_id(kind) in (shown := graphql_members(kind)):
            yield f"GraphQL {'also ' * ('id' in shown)}gives its `id` as `{own_id(kind)}`."
        yield (_inputs if kind in sent else _results)(members(kind).values(), system, "Field")


@cache
def _returned() -> set[type]:
    return {kind for operation in all_operations() for kind in _inside(operation.result)}


@cache
def _heading(kind: type) -> str:
    """A type that is only sent goes by its name as an input, if a returned type has its plain name."""
    taken = any(other is not kind and type_name(other) == type_name(kind) for other in _returned())
    return type_name(kind, as_input=taken)


def _page_of(kind: type) -> str:
    game = topic_of(kind)
    return game.name if game else ""


def _inside(model: type[Model]) -> Iterator[type]:
    for member in members(model).values():
        shape = member.shape.item
        if shape.kind in ("object", "enum"):
            yield shape.of
        if shape.kind == "object":
            yield from _inside(shape.of)


def _inputs(fields: Iterable[Member], page: str, heading: str = "Input") -> str:
    rows = [(f"`{f.key}`", _type(f.shape, page), _bounds(f.shape), _default(f), _prose(f.description)) for f in fields]
    return _table((heading, "Type", "Bounds", "Default", "Description"), rows)


def _results(fields: Iterable[Member], page: str, heading: str = "Result") -> str:
    rows = [(f"`{f.key}`", _type(f.shape, page) + " or null" * f.shape.nullable, _prose(f.description)) for f in fields]
    return _table((heading, "Type", "Description"), rows)


def _type(shape: Shape, page: str) -> str:
    if shape.kind == "array":
        return f"list of {_type(shape.of, page)}"
    if shape.kind in ("object", "enum"):
        name = _heading(shape.of)
        return f"[{name}]({'' if _page_of(shape.of) == page else 'README.md'}#{name.lower()})"
    if shape.kind == "string" and shape.of:
        return f"{shape.of.format} as text (`{shape.of.example}`)"
    return "JSON object" if shape.kind == "json" else shape.kind


def _bounds(shape: Shape) -> str:
    unit = "items" if shape.kind == "array" else "characters"
    least, most = shape.bounds.get("min_length"), shape.bounds.get("max_length")
    length = f"{f'{least:,} to' if least else 'up to'} {most:,} {unit}" if most else ""
    each = _bounds(shape.of) if shape.kind == "array" else ""
    return ", ".join(filter(None, (number_range(shape), length, each and f"each {each}")))


def _default(member: Member) -> str:
    if member.required:
        return "required"
    return "" if member.default is None else f"`{json.dumps(member.default, ensure_ascii=False)}`"


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _prose(text: str) -> str:
    """A description, with what Markdown would take for markup escaped outside its code spans."""
    return re.sub(r"(`[^`]*`)|[<*\[]", lambda found: found[1] or f"\\{found[0]}", text)
