"""One evening in Firefox and in WebKit, which is Safari's engine: roll, fight, download, restore.

Playwright drives only its own builds of these, so they are driven by WebDriver.
"""

import json
import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import eventually, require

# The warning is of Selenium's own call, in its driver for WebKit.
pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")]


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # the service is at an address, and nothing else is wanted
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home))
    service = webdriver.FirefoxService(require("geckodriver"), env=os.environ | {"HOME": str(home)})
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    path = require("WebKitWebDriver")
    with subprocess.Popen([require("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as display:
        try:
            environment = os.environ | {"HOME": str(home), "DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


class Judge:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.wait = WebDriverWait(driver, 30, 0.05, [StaleElementReferenceException]).until

    def go(self, route):
        self.driver.get(f"{self.url}/#/faserip/{route}")

    def find(self, path):
        return self.wait(lambda driver: driver.find_element(By.XPATH, path), path)

    def click(self, path):
        def clicked(driver):
            element = driver.find_element(By.XPATH, path)
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.wait(clicked, path)

    def press(self, name, within=""):
        self.click(f"{within}//button[.='{name}' or @aria-label='{name}']")

    def type(self, label, text):
        self.find(f"//input[@id=//label[.='{label}']/@for] | //label[span='{label}']/input").send_keys(text)

    def stored(self, name):
        return json.loads(self.driver.execute_script("return localStorage[arguments[0]] ?? 'null'", f"featroll.{name}"))

    def documents(self):
        return [kept["document"] for kept in self.stored("characters.faserip") or []]


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_roll_fight_download_and_restore(browser, client, tmp_path):
    with browser(tmp_path) as driver:
        judge = Judge(driver, str(client.base_url).rstrip("/"))
        judge.go("feat")
        judge.type("Rank", "Good\t")
        judge.type("Your own d100", "76")
        judge.press("Roll")
        judge.find("//td[@aria-current and @aria-label='Yellow, rolled 76']")

        judge.go("characters")
        judge.press("Keep Old Bollard")
        fresh = judge.wait(lambda _: judge.documents())
        judge.go("fight")
        judge.press("Heroes", "//section[@aria-label='Characters']")
        judge.press("Villains", "//li[@aria-label='Thug']")
        judge.click("//section[@aria-label='Villains']/label/input")
        judge.press("Lay out a map")
        judge.find("//button[@class='token']")
        judge.press("Start the fight")
        judge.click("//button[@data-suggested]")
        judge.wait(lambda _: len(judge.stored("fight.faserip")["moves"]) == 2)
        judge.press("Edit Old Bollard")
        judge.press("Lower Health")
        judge.press("Apply")
        judge.wait(lambda _: len(judge.stored("fight.faserip")["moves"]) == 3)
        hurt = judge.documents()
        assert hurt != fresh

        judge.go("characters")
        judge.press("Back up all")
        backup = eventually(
            lambda: next((file for file in tmp_path.rglob("featroll-*.json") if file.stat().st_size), None)
        )
        driver.execute_script("localStorage.clear()")
        driver.refresh()
        judge.type("A sheet, a backup or a roster", str(backup))
        assert judge.wait(lambda _: judge.documents()) == hurt
