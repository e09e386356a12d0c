import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def page(tmp_path):
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on the PATH")
    tidy = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=tidy) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
                page.goto(address)
                expect.set_options(timeout=30_000)
                yield page
        finally:
            demo.terminate()


def test_a_person_presses_reacts_types_and_switches_player_on_the_demo_page(page):
    channel = page.locator("#channel-message-list")
    expect(channel).to_contain_text("Welcome to Chaplain")

    channel.get_by_role("button", name="Roll", exact=True).click()
    expect(channel).to_contain_text("Zeb · Guts 15 · rolled")

    second = channel.get_by_role("button", name=re.compile("2\ufe0f\u20e3"))
    second.click()
    expect(second).to_have_text(re.compile(r"2\s*$"))

    page.locator("#viewer-picker").select_option(label="GM")
    expect(channel).to_contain_text("Done.")
    page.locator("#channel-composer-input").press_sequentially("/lapse close")
    page.get_by_role("option", name="lapse close").click()
    page.locator("#channel-composer").get_by_role("button", name=re.compile("Run|Send")).click()
    expect(channel).to_contain_text("is decided (by vote): She makes him walk ahead")
