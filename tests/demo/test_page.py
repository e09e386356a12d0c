import asyncio
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.fixtures import old

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no Chromium on the PATH")


@contextmanager
def opened(address):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
        page.goto(address)
        expect.set_options(timeout=30_000)
        yield page


def run(page, command):
    page.locator("#channel-composer-input").press_sequentially(f"/{command}")
    page.get_by_role("option", name=command).click()
    page.locator("#channel-composer").get_by_role("button", name=re.compile("Run|Send")).click()


@pytest.fixture
def page(tmp_path):
    tidy = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=tidy) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            with opened(address) as page:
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
    expect(second).to_have_attribute("aria-pressed", "false")
    run(page, "lapse close")
    expect(channel).to_contain_text("is decided (by vote): She makes him walk ahead")
    run(page, "session end")
    expect(channel).to_contain_text("Brotherhood payout")


async def test_the_evening_goes_on_from_a_database_that_the_last_release_left_in_mid_poll(
    sim, tmp_path
):
    def play(address):
        with opened(address) as page:
            channel = page.locator("#channel-message-list")
            channel.get_by_role("button", name="Roll", exact=True).click()
            expect(channel).to_contain_text("rolled")
            run(page, "lapse close")
            expect(channel).to_contain_text("(by vote): She leaves him tied up in the snow")
            run(page, "session end")
            expect(channel).to_contain_text("Brotherhood payout")

    await old.resume(sim, "format-1/mid-poll", tmp_path)
    async with sim.env.preview(sim.channel, viewers=[sim.gm], layout="channel") as preview:
        await asyncio.to_thread(play, preview.url)
