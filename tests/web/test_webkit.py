"""The page in WebKit, as iPhones have it: Debian's `webkit2gtk-driver`, under `xvfb-run`."""

import os
import shutil
from pathlib import Path

import pytest
from browsing import READY
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = shutil.which("WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
PHONE_WIDTH, MOST_TAPS = 360, 400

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


def click(driver, by, selector):
    """Waits until there is such a thing, and it can be clicked."""
    wait = WebDriverWait(driver, 30, poll_frequency=0.05, ignored_exceptions=[WebDriverException])
    wait.until(lambda _: driver.find_element(by, selector).click() or True)


def press(driver, label):
    click(driver, "xpath", f"//button[starts-with(normalize-space(), '{label}')]")


@pytest.mark.parametrize("name", ["black_rat", "bruise_rat", "no_limit_holdem", "hearts", "cribbage"])
def test_a_hand_is_played_to_the_standings(name, webkit, serve):
    webkit.set_window_size(PHONE_WIDTH, 740)
    webkit.get(serve(name, "--seed", 1).own)
    webkit.execute_script(
        "window.faults = []; addEventListener('error', (event) => faults.push(event.message))"
    )
    click(webkit, "xpath", "//option[.='instant']")
    press(webkit, "Start")
    for _ in range(MOST_TAPS):
        WebDriverWait(webkit, 30, poll_frequency=0.05).until(
            lambda _: webkit.find_elements("css selector", READY)
        )
        assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        if webkit.find_elements("css selector", ".verdict"):
            break
        confirms = webkit.find_elements("css selector", f"{READY}.primary")
        controls = confirms or webkit.find_elements("css selector", f"{READY}:not([aria-pressed=true])")
        controls[-1].click()
    press(webkit, "Table")
    press(webkit, "End the night")
    WebDriverWait(webkit, 30).until(
        lambda _: "Standings after 1 hand" in webkit.find_element("tag name", "main").text
    )
    assert webkit.execute_script("return faults") == []
