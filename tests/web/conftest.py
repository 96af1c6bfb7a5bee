"""A browser, and tables for it to visit."""

from contextlib import ExitStack

import pytest
from browsing import (
    CHROMIUM,
    FLAGS,
    PATIENCE,
    PHONE,
)
from playwright.sync_api import sync_playwright
from serving import served


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. A script error, or a request to anywhere else, fails the test."""
    faults = []

    def open_link(link, size=PHONE):
        context = devices.enter_context(browser.new_context(viewport=size))
        context.set_default_timeout(PATIENCE)
        page, own = context.new_page(), (link.rpartition("/")[0], "data:")
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(link)
        return page

    with ExitStack() as devices:
        yield open_link
    assert not faults


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(served(*arguments, folder=tmp_path))
