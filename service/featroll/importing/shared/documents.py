"""JSON, YAML and Python literals as plain values.

Numbers stay text, so that none is too long to convert. A key that is given twice keeps both its values, and a
comment becomes a key.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from featroll.core.errors import InvalidInput
from featroll.importing.shared.drafts import Findings

Object = dict[str, Any]

COMMENT = "comment"
_DEEPEST = 50
_OBJECTS_PER_ROW = 50
_VALUES_PER_ROW = 200
_LONGEST_LITERAL = 100_000
# Around an actor that has been pasted there may be a code fence, or a comment.
_BETWEEN = re.compile(r"[\s,]*+(?:(?:```|//)[^\r\n]*+\s*+){0,20}+")
_JSON = re.compile(_BETWEEN.pattern + r"(?:\[\s*+)?\{\s*+[\"}]")
_JSON_COMMENT = re.compile(r"(?://|```(?:json\w?)?)(.*)")
_YAML_START = re.compile(r"(?:\s*+(?:[#%]|```).*+)*+\s*+(?:---|(?:- ++)?[\"']?\w[^:\n]{0,80}+:(?:\s|$))")
# What sets YAML apart from a stat block, which is often valid YAML too: keys inside keys.
_YAML_NESTING = re.compile(
    r"^(?: *+- ++(?i:name): | ++(?i:rank): | *+[a-z_]++:(?: *+&\w++)? *+\n *[ -]| *+\w++: ++[\[{])", re.MULTILINE
)
_YAML_COMMENT = re.compile(r"#(.*)")
_FENCE = re.compile(r"^```\w*+$", re.MULTILINE)
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "nan": None, "~": None}
_STRING = r"""'(?:[^'\\\n]++|\\['"\\nrtxuU])*+'|"(?:[^"\\\n]++|\\['"\\nrtxuU])*+\""""
# Only strings, numbers, constants and brackets get as far as Python's parser.
_LITERAL = re.compile(
    rf"(?:[\[{{(,:\s]++|(?:{_STRING}|-?\d{{1,18}}(?:\.\d++)?|(?i:true|false|none|null|nan)|[\]}})])"
    r"(?=\s*+(?:[,:\]})]|$)))++"
)


class NotYaml(Exception):
    """Text that starts as YAML does, and goes wrong at `row`."""

    def __init__(self, row: int, problem: str) -> None:
        self.row, self.problem = row, problem


def is_json(text: str) -> bool:
    return _JSON.match(text) is not None


def may_be_yaml(text: str) -> bool:
    head = text[:20_000]
    return _YAML_START.match(head) is not None and _YAML_NESTING.search(head) is not None


def json_values(text: str, findings: Findings) -> list[Any]:
    """One value, or one on each line as in a compendium."""
    findings.check_count(text.count("{") + text.count("["), _OBJECTS_PER_ROW, "objects and lists")
    findings.check_count(text.count('":'), 2 * _VALUES_PER_ROW, "keys")
    # Being Python, the hooks also let other threads run.
    decoder = json.JSONDecoder(
        object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )
    values: list[Any] = []
    position = 0
    while gap := _BETWEEN.match(text, position):
        if gap.end() < len(text):
            try:
                value, position = decoder.raw_decode(text, gap.end())
            except json.JSONDecodeError as error:
                where = f"at line {error.lineno}, column {error.colno}"
                raise InvalidInput(f"This looks like JSON, but is not valid: {error.msg}, {where}.", "text") from None
            except RecursionError:
                raise InvalidInput("This JSON is nested too deeply to be an actor.", "text") from None
            values.append(value)
            findings.check_rows(len(values))
        _add_comments(values[-1], _JSON_COMMENT.findall(gap[0]))
        if gap.end() == len(text):
            break
    return values


def literal(text: str) -> Any:
    """The list or dictionary that a script wrote in a cell, as JSON or as Python prints it. None if it is neither."""
    if text[:1] + text[-1:] not in ("[]", "{}") or len(text) > _LONGEST_LITERAL:
        return None
    try:
        if text[1:].lstrip()[:1] != "'" and "'" not in text[:4]:
            return json.loads(text, object_pairs_hook=_object, parse_int=str, parse_float=str, strict=False)
    except (ValueError, RecursionError):
        pass
    try:
        return _plain(ast.parse(text, mode="eval").body) if _LITERAL.fullmatch(text) else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _plain(node: ast.expr | None) -> Any:
    if isinstance(node, ast.Dict):
        return _object([(str(_plain(key)), _plain(value)) for key, value in zip(node.keys, node.values, strict=True)])
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return [_plain(item) for item in node.elts]
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    written = ast.unparse(node) if node else ""
    return _CONSTANTS.get(written.lower(), written)


def _object(pairs: list[tuple[str, Any]]) -> Object:
    result = dict(pairs)
    if len(result) < len(pairs):
        result = {}
        for key, value in pairs:
            _put(result, key, value)
    return result


def _put(holder: Object, key: str, value: Any) -> None:
    holder[f"{key} ({len(holder) + 1})" if key in holder else key] = value


def _add_comments(value: Any, comments: Iterable[str]) -> None:
    """Give comments to the object that they are in, or else to the last one before them."""
    for comment in filter(None, map(str.strip, comments)):
        holder = value[-1] if isinstance(value, list) and value and isinstance(value[-1], dict) else value
        if isinstance(holder, dict):
            _put(holder, COMMENT, comment)
        elif isinstance(holder, list):
            holder.append({COMMENT: comment})


@dataclass(slots=True)
class _Open:
    """A YAML list or mapping that is being read, with its size and depth once its aliases are written out."""

    value: Any
    anchor: str | None = None
    size: int = 1
    depth: int = 1
    keys: list[str] = field(default_factory=list)  # the key that waits for its value


def yaml_values(text: str, findings: Findings) -> list[Any]:
    """Each document. They are built from the parser's events: no tag makes an object, and the limits hold early."""
    root = _Open([])
    stack, anchors = [root], dict[str, _Open]()
    comments: list[str] = []
    size = 0
    text = _FENCE.sub("", text).replace("\u00a0", " ")  # as a web page's copy has them
    for count, (kind, anchor, scalar) in enumerate(_yaml_events(text, comments)):
        findings.check_count(count, _VALUES_PER_ROW, "keys and values")
        if comments and (holder := next((each for each in reversed(stack) if isinstance(each.value, dict)), None)):
            _add_comments(holder.value, comments)
            comments.clear()
        if kind in ("MappingStart", "SequenceStart"):
            stack.append(_Open({} if kind == "MappingStart" else [], anchor))
            done = None
        elif kind == "Alias":
            done = anchors.get(anchor or "") or _Open(f"*{anchor}")
        elif kind == "Scalar":
            done = _Open(scalar, anchor, len(scalar or "") + 1 if isinstance(scalar, str) else 1)
        else:
            done = stack.pop()
        if len(stack) + (done.depth if done else 0) > _DEEPEST:
            raise InvalidInput(f"This YAML is nested more than {_DEEPEST} deep.", "text")
        if done:
            size += done.size if kind in ("Alias", "Scalar") else 1
            if size > findings.limits.max_import_bytes:
                raise findings.limits.exceeded("max_import_bytes", "With its aliases, the YAML is too long", "text")
            if done.anchor:
                anchors[done.anchor] = done
            _add(stack[-1], done)
    documents: list[Any] = [each for each in root.value if each]
    _add_comments(documents[-1] if documents else None, comments)
    return documents


def _add(holder: _Open, item: _Open) -> None:
    holder.size, holder.depth = holder.size + item.size, max(holder.depth, item.depth + 1)
    if isinstance(holder.value, list):
        holder.value.append(item.value)
    elif holder.keys:
        _put(holder.value, holder.keys.pop(), item.value)
    else:
        holder.keys.append(str(item.value))


def _yaml_events(text: str, comments: list[str]) -> Iterator[tuple[str, str | None, Any]]:
    """Each value's kind, anchor and text. What lies between two values and starts with `#` goes to `comments`."""
    import yaml  # only YAML needs it, so it stays off the start-up path

    position = 0
    try:
        for event in yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            assert event.start_mark and event.end_mark  # only events that a program makes have none
            if (start := event.start_mark.index) > position + 2:
                comments += _YAML_COMMENT.findall(text, position, start)
            position = max(position, event.end_mark.index)
            if isinstance(event, yaml.ScalarEvent):
                is_word = not event.style and event.value.lower() not in ("none", "nan")
                value = _CONSTANTS.get(event.value.lower(), event.value) if is_word else event.value
                yield "Scalar", event.anchor, value
            elif isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent):
                yield type(event).__name__.removesuffix("Event"), getattr(event, "anchor", None), None
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it has a character that YAML forbids"
        raise NotYaml(mark.line + 1 if mark else 1, problem) from None
