from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.console.visitor import PATIENCE, Visitor
from tests.support.programs import require

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Playwright holds the thread's event loop while it runs, so it must not outlast a module.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=require("chromium"), args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, client):
    """Open the console in a new profile. Every visit must end with no script error, violation or outside request."""
    with ExitStack() as stack:

        def open_console(route="", server=client, **options):
            return stack.enter_context(Visitor(browser, server, **options)).go(route)

        yield open_console
