"""The page in WebKit, as iPhones have it: Debian's `webkit2gtk-driver`, under `xvfb-run`."""

import os
import shutil
from pathlib import Path

import pytest
from browsing import READY
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = shutil.which("WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
PHONE_WIDTH, MOST_TAPS = 360, 400
INTO_VIEW = "arguments[0].scrollIntoView({block: 'nearest'})"
HURRY = """
    const pace = [...document.querySelectorAll("select")].find((each) => each.value === "easy");
    pace.value = "instant";
    pace.dispatchEvent(new Event("change"));
    const wait = setTimeout;
    window.setTimeout = (call, ms) => wait(call, ms <= 900 ? 0 : ms);
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
"""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (DRIVER and BROWSER and os.environ.get("DISPLAY")), reason="it needs WebKitGTK and a screen"
    ),
]


@pytest.fixture
def webkit():
    options = WebKitGTKOptions()
    options.binary_location = str(BROWSER)
    options.add_argument("--automation")
    with WebKitGTK(options=options, service=WebKitGTKService(DRIVER)) as driver:
        yield driver


def until(driver, step):
    """Tries a step until it gives something. The page may be drawn again in the middle of one."""
    return WebDriverWait(driver, 30, poll_frequency=0.05, ignored_exceptions=[WebDriverException]).until(step)


def press(driver, label):
    button = f"//button[starts-with(normalize-space(), '{label}')]"
    until(driver, lambda _: driver.find_element("xpath", button).click() or True)


def tap_once(driver):
    """Confirms what is picked, or else picks or makes a move. Once the hand is over it gives `over`."""
    if driver.find_elements("css selector", ".verdict"):
        return "over"
    for wanted in (f"{READY}.primary", f"{READY}.card:not([aria-pressed=true])", READY):
        for control in driver.find_elements("css selector", f"main:has(.asked.controls) {wanted[5:]}")[:1]:
            driver.execute_script(INTO_VIEW, control)
            left, top = -control.size["width"] // 2, -control.size["height"] // 2
            ActionChains(driver, 0).move_to_element_with_offset(control, left + 8, top + 12).click().perform()
            return True
    return False


@pytest.mark.parametrize("name", ["black_rat", "bruise_rat", "no_limit_holdem", "hearts", "cribbage"])
def test_a_hand_is_played_to_the_standings(name, webkit, serve):
    webkit.set_window_size(PHONE_WIDTH, 740)
    webkit.get(serve(name, "--seed", 1).own)
    until(webkit, lambda _: webkit.execute_script(HURRY) or True)
    press(webkit, "Start")
    for _ in range(MOST_TAPS):
        assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        if until(webkit, tap_once) == "over":
            break
    press(webkit, "Table")
    press(webkit, "End the night")
    until(webkit, lambda _: "Standings after 1 hand" in webkit.find_element("tag name", "main").text)
    assert webkit.execute_script("return faults") == []
