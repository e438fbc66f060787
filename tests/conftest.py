import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.servers import RedisServer, serving  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("FEATROLL_")]:
    del os.environ[name]


@pytest.fixture(scope="session")
def client():
    """The service as shipped."""
    with serving() as served:
        yield served


@pytest.fixture(scope="session")
def strawberry_client():
    """The service with plans off, so that Strawberry runs every query."""
    with serving(graphql_plans=False) as served:
        yield served


@pytest.fixture
def redis_server():
    with RedisServer() as server:
        yield server
