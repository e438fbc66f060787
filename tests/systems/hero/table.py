"""Calls to the `hero` system, and characters to make them with."""

from tests.support.calls import call, refusal


def hero(operation, /, **fields):
    return call(f"hero.{operation}", **fields)


def blame(operation, /, **fields):
    """A refusal's code and field."""
    error = refusal(f"hero.{operation}", **fields)
    return error.code, error.field


def someone(*powers, state=None, **characteristics):
    return {"sheet": {"name": "Vesper", "characteristics": characteristics, "powers": list(powers), **(state or {})}}


def again(character):
    """A character from a result, as an input."""
    return {"document": character["document"]}


def current(character):
    lines = hero("characteristics", character=again(character))["characteristics"]
    return {line["characteristic"]: line["current"] for line in lines}


def faces(count, total):
    """`count` dice that add up to `total`."""
    low, extra = divmod(total, count)
    return [low + 1] * extra + [low] * (count - extra)
