"""The core of the site in Firefox and in WebKit, which is Safari's engine, through WebDriver."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.static_site import SNAPSHOTS, StaticHost
from tests.tools import program, require

pytestmark = pytest.mark.full

_PRESSABLE = (
    ".result",
    ".offers:not([hidden]) .offer",
    ".ends .is-target",
    ".hand .is-playable",
    ".actions [data-move]:not([aria-disabled])",
)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(program("firefox-esr")).resolve())
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    found = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
    options.binary_location = str(require(next(found, None), "WebKit's MiniBrowser"))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(
        program("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
    )
    return webdriver.WebKitGTK(options=options, service=service)


@pytest.fixture(scope="module")
def display():
    """WebKitGTK cannot run without a screen."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


class Tab:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        passing = (ElementNotInteractableException, StaleElementReferenceException)
        self.until = WebDriverWait(driver, 90, 0.05, passing).until

    def go(self, path):
        self.driver.get(self.url + path)
        assert self.driver.execute_script("return !('tooOld' in document.documentElement.dataset)")

    def shown(self, selector):
        return [
            it for it in self.driver.find_elements("css selector", selector) if it.is_displayed()
        ]

    def find(self, selector):
        return self.until(lambda _: self.shown(selector))[0]

    def press(self, selector):
        self.until(lambda _: [it.click() for it in self.shown(selector)[:1]])

    def play_hand(self):
        def press_next(_):
            for selector in _PRESSABLE:
                if found := self.shown(selector):
                    return selector == ".result" or found[0].click()
            return False

        self.until(press_next)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    is_firefox = request.param == "firefox"
    with firefox() if is_firefox else webkit(request.getfixturevalue("display")) as driver:
        yield driver


@pytest.fixture
def tab(driver, site):
    return opened(driver, site.url)


def opened(driver, url):
    tab = Tab(driver, url)
    tab.go("/")
    settings = json.dumps({"speed": "instant", "sound": False})
    driver.execute_script("localStorage['bonepile.settings'] = arguments[0]", settings)
    return tab


def test_a_hand_of_matador_is_played_survives_a_reload_and_is_listed(tab):
    tab.press("#play")
    tab.find(".hand button")
    tab.driver.refresh()
    tab.play_hand()
    tab.go("/")
    assert "Matador" in tab.until(lambda _: tab.find("#mine").get_attribute("textContent"))


def test_the_static_site_deals_and_plays_once_its_host_has_gone(driver, static_folder):
    with StaticHost(static_folder) as host:
        tab = opened(driver, host.url)
        status = driver.find_element("id", "offline-status")
        tab.until(lambda _: "This site works" in status.get_attribute("textContent"))
    (snapshot,) = driver.execute_script(f"return ({SNAPSHOTS})()")
    tab.go("/new/?game=block-matador&rule=hand_size%3D2")
    tab.press("#start")
    tab.play_hand()
    tab.go("/")
    assert "Block Matador" in tab.until(lambda _: tab.find("#mine").text)
    assert driver.execute_script(f"return ({SNAPSHOTS})()") == [snapshot]


def test_a_game_is_set_up_in_the_form_and_dealt(tab):
    tab.go("/new?game=mexican-train&rule=players%3D3&rule=hand_size%3D5")
    tab.press("#start")
    tab.until(lambda _: len(tab.shown(".player")) == 3)
    assert len(tab.shown(".hand button")) == 5


def test_a_setting_is_kept(tab):
    tab.press("[data-opens=settings]")
    tab.press("label:has([name=theme][value=dark])")
    tab.go("/learn/matador")
    assert tab.find("html").get_attribute("data-theme") == "dark"
