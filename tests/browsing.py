"""What the tests have in common that use a real Chromium: the system's, on loopback."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, LAPTOP = {"width": 360, "height": 660}, {"width": 1280, "height": 720}
READY = "main [data-move][aria-disabled=false]"
PATIENCE = 60_000
BROKEN_WORDS = """all => all.filter(element => {
    const text = document.createRange();
    text.selectNodeContents(element);
    const lines = new Set([...text.getClientRects()].map(box => box.top));
    return lines.size > element.textContent.split(" ").length;
}).map(element => element.textContent)"""

NEEDS_CHROMIUM = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium on the PATH")
expect.set_options(timeout=PATIENCE)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}\\b"))


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    expect(page.get_by_role("heading", name="Take a seat")).to_be_hidden()
    return page


def start(host):
    host.get_by_label("Bots’ pace").select_option("instant")
    button(host, "Start").click()
    expect(host.locator(".felt")).to_be_visible()


def own_cards(page):
    return (
        page.get_by_label("Your seat")
        .locator("[data-card]")
        .evaluate_all("all => all.map(c => c.dataset.card)")
    )


def tap(control):
    control.click(position={"x": 8, "y": 12})  # The next card of a fan covers the rest.


def hurry(page):
    """Shortens the pauses that guard against a double tap."""
    page.evaluate("""() => {
        const wait = (window.unhurried ??= setTimeout);
        window.setTimeout = (call, ms) => wait(call, ms <= 900 ? 0 : ms);
    }""")


def play_hand(pages, choose):
    for page in pages:
        hurry(page)
    while not pages[0].locator(".verdict").count():
        for page in pages:
            if page.locator(READY.replace("main", ".controls.asked")).count():  # Not while its move is sent.
                tap(choose(page))


def no_serious_findings(page):
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    nodes = [(each["id"], node["html"]) for each in serious for node in each["nodes"]]
    assert not nodes, nodes
