"""Takes the manual's pictures of the web app."""

import io

from PIL import Image
from playwright.sync_api import expect

from outside_tools import chromium
from web_app import ROOT, built_site, go_to, serving, visiting


def save(page, name):
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(1500)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(ROOT / f"docs/{name}.png", optimize=True)


with (
    chromium() as browser,
    serving(built_site()) as address,
    visiting(browser, address, viewport={"width": 1200, "height": 560}) as page,
):
    page.get_by_role("button", name="Advantage").click()
    expect(page.get_by_role("region", name="Answer")).to_contain_text("99.75%")
    save(page, "web-odds")

    page.set_viewport_size({"width": 1200, "height": 800})
    go_to(page, "Rules")
    page.get_by_role("combobox", name="Open file").select_option("tsoy-2d6")
    page.get_by_role("textbox", name="Failure, range", exact=True).fill("7 or below")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="What it does to the odds")).to_contain_text("41.7%")
    expect(page.get_by_text("No problems")).to_be_visible()
    save(page, "web-rules")

    page.set_viewport_size({"width": 380, "height": 720})
    page.emulate_media(color_scheme="dark")
    go_to(page, "Table")
    page.get_by_role("button", name="2003 edition").click()
    expect(page.get_by_role("button", name="Sheet: Bram")).to_be_visible()
    page.get_by_placeholder("A play").fill("attack Ana Bram")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Again")).to_be_visible()
    save(page, "web-table")
