"""Strawberry's own ASGI app, with no caches, in front of featroll's rules."""

import os

import strawberry
from redis.asyncio import Redis
from strawberry.asgi import GraphQL

from featroll import Rules

nth = Rules().nth
redis = Redis.from_url(os.environ["REDIS_URL"], decode_responses=True)


@strawberry.input
class NthCharacterInput:
    snapshot: str | None = None


@strawberry.input
class NthFeatInput:
    rank: str | None = None
    character: NthCharacterInput | None = None
    ability: str | None = None
    intensity: str | None = None
    column_shift: int = 0
    rolls: list[int] | None = None


@strawberry.type
class NthThresholds:
    blue: int
    green: int
    yellow: int
    red: int


@strawberry.type
class NthOdds:
    success: float


@strawberry.type
class NthFeatResult:
    color: str
    success: bool
    roll: int | None
    column: int
    thresholds: NthThresholds | None
    odds: NthOdds
    summary: str
    steps: list[str]
    caveats: list[str]


@strawberry.type
class Query:
    up: bool = True


@strawberry.type
class Mutation:
    @strawberry.mutation
    async def nth_feat(self, input: NthFeatInput) -> NthFeatResult | None:
        fields = vars(input)
        if input.character:
            document = await redis.getex(f"featroll:snapshot:{input.character.snapshot}", ex=86_400)
            fields["character"] = {"document": document}
        return nth.feat(**fields)


app = GraphQL(strawberry.Schema(Query, Mutation))
