from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.console.visitor import PATIENCE, Visitor
from tests.support.browser import chromium


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, client):
    """Open the console in a new profile. Every visit must end with no script error, violation or outside request."""
    with ExitStack() as stack:

        def open_console(route="", server=client, **options):
            return stack.enter_context(Visitor(browser, server, **options)).go(route)

        yield open_console
