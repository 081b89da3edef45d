"""Remakes the picture of the players' page, from the demo. It needs Chromium: python -m docs.page_picture"""

import shutil
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.share.phones import LINK
from tests.terminal import TRACKER, Terminal

PICTURE = Path(__file__).with_name("pictures") / "page.png"
FRAMES = """<!doctype html><body style="margin: 0; display: flex; gap: 24px; align-items: start; width: max-content">
<img src="data:image/png;base64,{}" style="height: 640px; border: 10px solid #444; border-radius: 28px">
<img src="data:image/png;base64,{}" style="height: 640px; border: 10px solid #444; border-radius: 10px">"""


def main():
    with Terminal([*TRACKER, "demo", "--rules", "deadly-consequences"]) as terminal, sync_playwright() as driver:
        terminal.wait_for("❯")
        terminal.send("share 127.0.0.1\r")
        terminal.wait_for("Scan it")
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        phone = browser.new_page(viewport={"width": 360, "height": 740}, device_scale_factor=2)
        television = browser.new_page(viewport={"width": 1280, "height": 720})
        for page in (phone, television):
            page.goto(LINK.search(terminal.text)[0])
        phone.get_by_role("radio", name="Quill").check()
        phone.get_by_role("button").click()
        phone.get_by_role("radio", name="A near miss").check()
        framed = browser.new_page()
        framed.set_content(FRAMES.format(*(b64encode(page.screenshot()).decode() for page in (phone, television))))
        framed.locator("body").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
