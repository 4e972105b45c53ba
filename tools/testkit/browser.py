"""Chromium, from PATH or `AGORA_TEST_CHROMIUM`, driven by Playwright."""

import contextlib
import os
import shutil

from playwright.sync_api import expect, sync_playwright

from testkit.console import link_for
from testkit.hub import PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@contextlib.contextmanager
def chromium():
    names = (os.environ.get("AGORA_TEST_CHROMIUM", ""), "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Install Chromium, or name it in AGORA_TEST_CHROMIUM."
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-sync", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


def signed_in(context, link):
    """A page on Needs you. Its `root` is the session's folder."""
    page = context.new_page()
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(link if isinstance(link, str) else link_for(link))
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Needs you", exact=True)).to_be_visible()
    page.root = page.url
    return page
