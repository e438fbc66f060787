"""What GraphQL calls an `id`.

Apollo's cache takes two objects of one type and `id` for the same object, and ours are unique only within a sheet, a
game or a scene. So each has another name, such as `debtId`, and where a query can reach it, it has only that one.
"""

from dataclasses import replace
from functools import cache

from featroll.core.game import topic_of
from featroll.core.model import Model
from featroll.core.shapes import Member, members, own_id
from featroll.runner.registry import contents


@cache
def graphql_members(model: type[Model], *, as_input: bool = False) -> dict[str, Member]:
    """A model's fields by their names in GraphQL. What comes out goes back in with its id under either name."""
    fields = members(model)
    if "id" not in fields:
        return fields
    topic = topic_of(model)
    queried = topic is None or model in _returned(topic.name, mutation=False)  # every game's `tables` is a query
    if topic and not queried and model not in _returned(topic.name, mutation=True):
        return fields
    id, key = fields["id"], own_id(model)
    if key in fields:
        raise TypeError(f"{model.__name__} already has a field called {key}: give it an `id_in_graphql`")
    others = {name: each for name, each in fields.items() if name != "id"}
    if as_input:
        id = replace(id, required=False, shape=replace(id.shape, nullable=True))
    elif queried:
        return {key: replace(id, key=key)} | others
    same = replace(id, key=key, described_as="The same as `id`, by a name that no cache takes for an identity.")
    return {"id": id, key: same} | others


@cache
def _returned(topic: str, *, mutation: bool) -> set[type[Model]]:
    """Every model inside the results of a topic's mutations, or of its queries."""
    reached: set[type[Model]] = set()
    waiting: list[type[Model]] = [
        each.result for each in contents(topic).operations.values() if each.mutation is mutation
    ]
    while waiting:
        if (model := waiting.pop()) not in reached:
            reached.add(model)
            waiting += (each.shape.item.of for each in members(model).values() if each.shape.item.kind == "object")
    return reached
