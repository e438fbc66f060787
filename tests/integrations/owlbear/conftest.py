from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.integrations.owlbear.table import PATIENCE, Table, another_site, stand_in
from tests.support.browser import chromium
from tests.support.servers import serving


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def host_url():
    with stand_in() as url:
        yield url


@pytest.fixture(scope="module")
def service(host_url):
    with serving(owlbear_origins=[host_url, another_site(host_url)]) as client:
        yield client


@pytest.fixture
def new_table(browser, host_url, service):
    with ExitStack() as stack:

        def enter(service_url=service.base_url, host=host_url, **options):
            return stack.enter_context(Table(browser, host, service_url, **options))

        yield enter


@pytest.fixture
def table(new_table):
    return new_table()
