"""A result as REST's JSON."""

from featroll.core.operation import Result


def render(result: Result) -> bytes:
    return result.__pydantic_serializer__.to_json(result)
