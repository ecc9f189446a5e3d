"""An Explorer of a test's own, and a student at its page."""

import contextlib
import os
import re
import shutil
import subprocess
import sys

import pytest

PATIENCE = 30_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextlib.contextmanager
def served(workspace, *words):
    """The address of an Explorer, which is killed afterwards as a power cut would."""
    pytest.importorskip("nicegui")
    line = [sys.executable, "-m", "wekalike", "explorer", "--no-browser", "--workspace", workspace]
    clean = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    with subprocess.Popen([*line, *words], stdout=subprocess.PIPE, text=True, env=clean) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


@contextlib.contextmanager
def chromium():
    api = pytest.importorskip("playwright.sync_api")
    names = "chromium", "chromium-browser", "google-chrome"
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("The Explorer's pages are not tested, as there is no Chromium on the PATH.")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


class Student:
    """Finds controls only by their roles and labels, as a screen reader does."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def close(self, name):
        """Press a button that ends a dialog."""
        dialog = self.page.get_by_role("dialog").last.element_handle()
        self.press(name)
        dialog.wait_for_element_state("hidden")

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def field(self, label):
        roles = "textbox", "spinbutton"
        text, number = (self.page.get_by_role(role, name=label, exact=True) for role in roles)
        return text.or_(number).last

    def type(self, label, text):
        self.field(label).fill(text)

    def holds(self, label, text):
        pytest.importorskip("playwright.sync_api").expect(self.field(label)).to_have_value(text)

    def tick(self, name, role="checkbox"):
        self.page.get_by_role(role, name=name).last.click()

    def pick(self, label, option):
        self.page.locator(".q-select", has=self.page.get_by_label(label, exact=True)).last.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        if self.page.locator("[role=listbox][aria-multiselectable=true]").count():
            self.page.keyboard.press("Escape")
        self.page.get_by_role("listbox").wait_for(state="hidden")

    def example(self, name, button="Examples…"):
        self.press(button)
        self.page.get_by_role("dialog").wait_for()
        self.close(name)

    def upload(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(path)

    def download(self, action):
        with self.page.expect_download() as download:
            action()
        return download.value.path()

    def from_menu(self, item):
        self.press("More for this result")
        self.page.get_by_role("menuitem", name=item).click()

    def start(self, button="Start"):
        """Press Start, and wait until that run has ended."""
        count = self.page.locator(".result").count()
        self.press(button)
        self.wait_for_results(count + 1)

    def wait_for_results(self, count):
        self.page.locator(".result:not(.running)").nth(count - 1).wait_for()

    def sees(self, text):
        self.page.get_by_text(text).first.wait_for()

    def picture(self, label):
        found = self.page.get_by_role("img", name=label).first
        found.locator("canvas, svg").first.wait_for()
        return found

    def text(self, region="Output"):
        self.tab("Output" if region == "Output" else "Reproduce")
        return self.page.get_by_role("region", name=region, exact=True).inner_text()


def figures(text, start="Correctly Classified"):
    """The words of a report from the last `start` on."""
    assert start in text
    return re.sub(
        r"Time taken.*|Elapsed.*|=== Evaluation ===", "", text[text.rindex(start) :]
    ).split()
