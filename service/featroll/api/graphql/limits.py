"""Measuring a query before it is validated, since validating a hostile one is itself the attack."""

from collections import Counter

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLSyntaxError,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
    parse,
)

from featroll.core.limits import Limits
from featroll.core.text import quoted

_INTROSPECTION = ("__schema", "__type")

Path = tuple[str, ...]


def parse_within(query: str, limits: Limits) -> tuple[DocumentNode, int]:
    """The document, and its fields with fragments expanded. Raises LimitExceeded, or GraphQLError for bad syntax."""
    if len(query) > limits.max_query_length:
        raise limits.exceeded("max_query_length", "The query has too many characters")
    try:
        tokens = limits.max_query_tokens
        document = parse(query, max_lexical_tokens=tokens, max_comments=tokens // 8, allow_empty_selection_sets=False)
    except (GraphQLSyntaxError, RecursionError) as error:
        if isinstance(error, RecursionError) or "nested too deeply" in error.message:
            raise limits.exceeded("max_query_depth", "The query is nested too deeply") from None
        if "Parsing aborted" in error.message:
            raise limits.exceeded("max_query_tokens", "Too many tokens, or over an eighth as many comments") from None
        raise
    return document, _Measure(document, limits).fields


class _Measure:
    """Walks every definition with its fragments expanded, and stops at the first limit passed."""

    def __init__(self, document: DocumentNode, limits: Limits) -> None:
        self.fields = 0
        self._limits = limits
        self._introspected = 0
        if len(document.definitions) > limits.max_operations + 1:
            raise limits.exceeded("max_operations", "The document has too many operations and fragments")
        fragments = [each for each in document.definitions if isinstance(each, FragmentDefinitionNode)]
        self._fragments = {fragment.name.value: fragment for fragment in fragments}
        self._reached: set[int] = set()
        for definition in document.definitions:
            if isinstance(definition, OperationDefinitionNode):
                self._start(definition.selection_set)
        for fragment in fragments:  # validation reads the unused ones too
            if id(fragment) not in self._reached:
                self._start(fragment.selection_set)

    def _start(self, selections: SelectionSetNode) -> None:
        self._calls = 0
        self._repeats: Counter[Path] = Counter()
        self._walk(selections, (), (), 1)

    def _walk(self, selections: SelectionSetNode, path: Path, spreading: Path, depth: int) -> None:
        if depth > self._limits.max_query_depth:
            raise self._limits.exceeded("max_query_depth", "The query is nested too deeply")
        for node in selections.selections:
            self.fields += 1
            if self.fields > self._limits.max_query_fields:
                raise self._limits.exceeded("max_query_fields", "The query has too many fields, fragments expanded")
            if isinstance(node, FieldNode):
                here = self._count(node, path)
                if node.selection_set:
                    self._walk(node.selection_set, here, spreading, depth + 1)
            elif isinstance(node, InlineFragmentNode):
                self._walk(node.selection_set, path, spreading, depth + 1)
            elif isinstance(node, FragmentSpreadNode):
                name = node.name.value
                if name in self._fragments and name not in spreading:  # validation reports the rest
                    self._reached.add(id(self._fragments[name]))
                    self._walk(self._fragments[name].selection_set, path, (*spreading, name), depth + 1)

    def _count(self, node: FieldNode, path: Path) -> Path:
        """Count one field. Below the root, an alias does not make it another field."""
        limits, name = self._limits, node.name.value
        here = (*path, name) if path or name in _INTROSPECTION else ((node.alias or node.name).value,)
        self._repeats[here] += 1
        if self._repeats[here] > limits.max_field_repeats:
            raise limits.exceeded("max_field_repeats", f"The field {quoted(name)} is repeated too often")
        if not path and name != "__typename":
            self._calls += 1
            if self._calls > limits.max_operations:
                raise limits.exceeded("max_operations", "Too many operations in one request")
        if here[0] in _INTROSPECTION:
            self._introspected += 1
            if self._introspected > limits.max_introspection_fields:
                raise limits.exceeded("max_introspection_fields", "The query introspects too many fields")
        return here
