"""Requests just past each limit, and ones that should not parse. The tests and the benchmark share them."""

import json

FEAT = 'nthFeat(input: {rank: "Good"})'


def _query(text):
    return "/graphql", json.dumps({"query": text})


def _feat(**fields):
    return "/v1/nth/feat", json.dumps({"rank": "Good"} | fields)


def _doubling(levels):
    spreads = "".join(f"fragment F{n} on NthRank {{ ...F{n + 1} ...F{n + 1} }} " for n in range(levels))
    return f'{{ nthRank(input: {{rank: "Good"}}) {{ rank {{ ...F0 }} }} }} {spreads}fragment F{levels} on NthRank'


_ALIASES = " ".join(f"a{n}: {FEAT} {{ roll }}" for n in range(101))
_WIDE = " ".join(f"a{n}: nthRanks {{ ...Wide }}" for n in range(100))
_SHEET = {"name": "K", "distinctions": ["\U0001f985" * 200] * 100}

PAST_A_LIMIT = {
    "body": (*_feat(seed="x" * 300_000), "MAX_BODY_BYTES"),
    "GraphQL body": (*_query("#" * 9_000_000), "MAX_IMPORT_BYTES"),
    "escaped body": (*_feat(seed="\u0416" * 300_000), "MAX_BODY_BYTES"),
    "query length": (*_query("{ __typename }" + " " * 70_000), "MAX_QUERY_LENGTH"),
    "tokens": (*_query("{" + " a" * 30_000 + "}"), "MAX_QUERY_TOKENS"),
    "comments": (*_query("{ a }" + "#\n" * 30_000), "MAX_QUERY_TOKENS"),
    "depth": (*_query("{ a " * 25 + "}" * 25), "MAX_QUERY_DEPTH"),
    "great depth": (*_query("{ a " * 2000 + "}" * 2000), "MAX_QUERY_DEPTH"),
    "deep literal": (*_query("{ a(b: " + "[" * 2000 + "]" * 2000 + ") }"), "MAX_QUERY_DEPTH"),
    "repeats": (*_query("{ nthRanks {" + " summary" * 400 + "} }"), "MAX_FIELD_REPEATS"),
    "most repeats": (*_query("{ nthRanks {" + " a" * 7900 + "} }"), "MAX_FIELD_REPEATS"),
    "aliased repeats": (*_query("{ nthRanks {" + "".join(f" a{n}: summary" for n in range(21)) + "} }"), "REPEATS"),
    "one key for many fields": (*_query("{ a {" + "".join(f" k: f{n}" for n in range(2600)) + "} }"), "REPEATS"),
    "unused repeats": (*_query("{ __typename } fragment F on NthRank {" + " name" * 400 + "}"), "MAX_FIELD_REPEATS"),
    "doubling fragments": (*_query(_doubling(14) + " { name }"), "MAX_FIELD_REPEATS"),
    "doubling to nothing": (*_query(_doubling(14) + " { ...Missing }"), "MAX_QUERY_FIELDS"),
    "expanded fields": (
        *_query(f"{{ {_WIDE} }} fragment Wide on NthRanksResult {{ {' '.join(f'f{n}' for n in range(200))} }}"),
        "MAX_QUERY_FIELDS",
    ),
    "introspection": (
        *_query("{ __schema { types { " + " ".join(f"f{n}" for n in range(600)) + " } } }"),
        "MAX_INTROSPECTION_FIELDS",
    ),
    "aliases": (*_query(f"mutation {{ {_ALIASES} }}"), "MAX_OPERATIONS"),
    "aliases in a fragment": (
        *_query(f"mutation {{ ...F }} fragment F on Mutation {{ {_ALIASES} }}"),
        "MAX_OPERATIONS",
    ),
    "aliases, found last": (
        *_query("{" + "".join(f" a{n} {{{''.join(f' f{k}' for k in range(75))} }}" for n in range(101)) + "}"),
        "MAX_OPERATIONS",
    ),
    "batch": ("/v1/batch", json.dumps({"calls": [{"op": "nth.ranks"}] * 101}), "MAX_OPERATIONS"),
    "string": (*_feat(seed="x" * 201), "200 characters"),
    "rank": (*_feat(rank="9" * 5000), "100 characters"),
    "list": (*_feat(rolls=[1] * 60_000), "5,000 items"),
    "sheet": ("/v1/nth/save-character", json.dumps({"sheet": _SHEET}, ensure_ascii=False), "MAX_SHEET_BYTES"),
}

# Each takes the place of a value, and of the whole body.
NOT_QUITE_JSON = [
    b"null",
    b"[]",
    b"true",
    b"NaN",
    b"-Infinity",
    b"1e999999",
    b"1e300",
    b"9" * 5000,
    b"9" * 25,
    b'"\xff\xfe"',
    b'"\\ud800"',
    b'"' + b"x" * 50_000 + b'"',
    b'{"' + b"x" * 50_000 + b'": 1}',
    b"{" + b",".join(b'"%d":0' % n for n in range(20_000)) + b"}",
    b"[" * 1000 + b"]" * 1000,
    b'{"a":' * 1000 + b"1" + b"}" * 1000,
    b"[" * 100_000,
    b"{",
]
