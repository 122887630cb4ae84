"""Takes docs/hover.png in code-server."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from outside_tools import chromium
from real_editors import PROGRAMS, ROOT, code_server, opened_window, write_settings

HOUSE_RULE = """\
format: 1
name: lucky
extends: tsoy-fudge

rules:
  lucky_check:
    doc: A charm gives a bonus die.
    result: check(2, bonus=1).name
"""
SETTINGS = {
    "dicewright.command": str(PROGRAMS / "dicewright"),
    "editor.hover.above": False,
    "editor.lightbulb.enabled": "off",
    "breadcrumbs.enabled": False,
}

with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
    home, file = Path(scratch, "home"), Path(scratch, "game", "lucky.yaml")
    file.parent.mkdir()
    file.write_text(HOUSE_RULE)
    write_settings(home, SETTINGS)
    # A hover may take a quarter of the height.
    screen = {"viewport": {"width": 1200, "height": 1700}, "device_scale_factor": 1}
    with code_server(home) as address, opened_window(browser, address, file, **screen) as window:
        window.go_to(8, 15)
        hover = window.hover("%").bounding_box()
        editor = window.sees(".editor-group-container").bounding_box()
        width = max(hover["x"] + hover["width"] + 20 - editor["x"], 560)
        height = hover["y"] + hover["height"] + 16 - editor["y"]
        picture = window.page.screenshot(clip=editor | {"width": width, "height": height}, animations="disabled")
    few_colours = Image.open(io.BytesIO(picture)).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    few_colours.save(ROOT / "docs/hover.png", optimize=True)
