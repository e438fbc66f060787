"""The size of a call's part of a GraphQL answer, worked out from its result before that part is built."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import orjson
from graphql import DocumentNode, FieldNode, FragmentDefinitionNode, FragmentSpreadNode, SelectionSetNode

from featroll.api.work import Work
from featroll.contract.ids import graphql_members
from featroll.core.model import Model
from featroll.core.shapes import type_name

Fragments = Mapping[str, SelectionSetNode]

_OBJECT_BYTES = 150  # of a dictionary in memory
_FIELD_BYTES = 30  # and of each entry in it
_AS_TEXT = orjson.OPT_PASSTHROUGH_DATACLASS  # a rank or a quantity may be a dataclass, and travels as its text


def fragments_of(document: DocumentNode) -> Fragments:
    fragments = (each for each in document.definitions if isinstance(each, FragmentDefinitionNode))
    return {each.name.value: each.selection_set for each in fragments}


def collect(selection_sets: Iterable[SelectionSetNode | None], fragments: Fragments) -> dict[str, list[FieldNode]]:
    """Fields by response key, whatever their directives say.

    The schema has no unions or interfaces, so every valid fragment applies.
    """
    fields: dict[str, list[FieldNode]] = {}
    spread: set[str] = set()

    def add(selections: SelectionSetNode | None) -> None:
        for node in selections.selections if selections else ():
            if isinstance(node, FieldNode):
                fields.setdefault((node.alias or node.name).value, []).append(node)
            elif not isinstance(node, FragmentSpreadNode):
                add(node.selection_set)  # type: ignore[attr-defined]
            elif node.name.value not in spread:
                spread.add(node.name.value)
                add(fragments[node.name.value])

    for selections in selection_sets:
        add(selections)
    return fields


class Selection:
    """What a query asks of one model. Calls that spread the same fragment share its parts, through `known`."""

    def __init__(self, model: type[Model], nodes: Iterable[FieldNode], fragments: Fragments, known: "Known") -> None:
        asked = collect((node.selection_set for node in nodes), fragments)
        self.fields = len(asked)
        self.frame = 1 + sum(len(key) + len('"":,') for key in asked)  # the bytes of an object, but for its values
        self.leaves = Counter[str]()
        self.objects: list[tuple[str, Selection]] = []
        self.has_aliases = False  # without any, the answer is no larger than the result
        for key, same in asked.items():
            name = same[0].name.value
            self.has_aliases |= key != name
            if not (member := graphql_members(model).get(name)):
                self.frame += len(type_name(model)) + len('""')
            elif member.shape.item.kind == "object":
                part = member.shape.item.of, *map(id, same)
                inner = known[part] = known.get(part) or Selection(member.shape.item.of, same, fragments, known)
                self.objects.append((member.name, inner))
                self.has_aliases |= inner.has_aliases
            else:
                self.leaves[member.name] += 1
        self.has_steps = "steps" in self.leaves


Known = dict[tuple[object, ...], Selection]


@dataclass
class Weight:
    """Adds up the JSON that selections make of results. It stops counting once past `room`."""

    work: Work
    room: int
    size: int = 0
    fields: int = 0
    memory: int = 0

    def add(self, value: Any, selection: Selection) -> None:
        if value is None:
            self.size += len("null")
        elif type(value) is list:
            self.size += 1 + max(len(value), 1)
            for item in value:
                self.add(item, selection)
        elif self.size <= self.room and self.memory <= self.work.limits.max_bytes_in_flight:
            self.work.seconds_used()
            values = value.__dict__
            self.size += selection.frame
            self.fields += selection.fields
            self.memory += _OBJECT_BYTES + _FIELD_BYTES * selection.fields
            for name, copies in selection.leaves.items():
                self.size += copies * len(orjson.dumps(values[name], str, _AS_TEXT))
            for name, inner in selection.objects:
                self.add(values[name], inner)


def weigh(result: object, selection: Selection, work: Work) -> Weight:
    """Count what `selection` will make of `result` toward the answer. Raises LimitExceeded if it will not fit."""
    weight = Weight(work, work.answer_room())
    weight.add(result, selection)
    work.add_to_answer(weight.size)
    if weight.memory > work.limits.max_bytes_in_flight:
        raise work.limits.exceeded("max_bytes_in_flight", "The result needs too many bytes of memory")
    return weight
