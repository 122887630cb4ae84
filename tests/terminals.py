"""Plays a transcript through a real terminal.

What follows a prompt such as `party> `, or a question such as `2d6? `, is typed. The rest is what must be shown.
"""

import os
import re

import pytest

TYPED = re.compile(r"^([\w-]+>|.*\dd[\dF{]\S*\?)(?: (.*))?$", re.M)


def has_prompts(transcript):
    return bool(re.search(r"^[\w-]+> ", transcript, re.M))


def screen_of(command, transcript, environment=None):
    """All that the terminal shows, up to the prompt at which Ctrl-D is pressed."""
    pexpect = pytest.importorskip("pexpect", reason="needs pexpect and a pseudo-terminal, which Windows lacks")
    if os.name == "nt":
        pytest.skip("needs a pseudo-terminal")
    environment = (environment or os.environ) | {"TERM": "dumb", "COLUMNS": "100"}
    child = pexpect.spawn("sh", ["-c", f"exec {command}"], env=environment, encoding="utf-8", timeout=30)
    waits = re.compile(r"\n([\w-]+>|[^\n]*\dd[\dF{]\S*\?) $")
    child.delaybeforesend, screen = None, ""
    try:
        for typed in [*(typed for _, typed in TYPED.findall(transcript)), None]:
            child.expect(waits)
            if child.after.endswith("> "):
                child.waitnoecho()  # the prompt has taken over the terminal
            screen += child.before + child.after * (typed is not None)
            child.send("\x04" if typed is None else f"{typed}\r")
        child.expect(pexpect.EOF)
    finally:
        child.close(force=True)
    screen = re.sub(r"\r|\x1b\[[\d?;]*[a-zA-Z]", "", screen)
    return "\n".join(line.rstrip() for line in screen.strip().splitlines())
