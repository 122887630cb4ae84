"""Positions and URIs, against the protocol's own words."""

import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol.types import Position

from dicewright.lsp.positions import LineIndex
from dicewright.lsp.uris import path_of, uri_of

WIDTHS = {  # in UTF-8, UTF-16 and UTF-32
    "a": (1, 1, 1),
    "é": (2, 1, 1),
    "🎲": (4, 2, 1),
    "\f": (1, 1, 1),
    "\x85": (2, 1, 1),
    "\u2028": (3, 1, 1),
    "\ud83c": (3, 1, 1),
}
ENCODINGS = ("utf-8", "utf-16", "utf-32")


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(text=st.lists(st.sampled_from([*WIDTHS, "\r", "\n"]), max_size=12).map("".join))
def test_positions_agree_with_a_walk_through_the_text(encoding, text):
    lines, line, column = LineIndex(text, encoding), 0, 0
    for piece in re.finditer(r"\r\n|.|\Z", text, re.S):
        assert lines.position(piece.start()) == Position(line, column)
        width = WIDTHS[piece[0]][ENCODINGS.index(encoding)] if piece[0] in WIDTHS else None
        for inside in range(width or 3):
            assert lines.offset(Position(line, column + inside)) == piece.start()
        line, column = (line, column + width) if width else (line + 1, 0)
    assert lines.offset(Position(line + 5, 0)) == len(text)


@pytest.mark.parametrize(
    ("uri", "on_windows", "path"),
    [
        ("file:///home/my%20rules/r%C3%A8gles.yaml", False, "/home/my rules/règles.yaml"),
        ("file:///home/my rules/règles;1%231.yaml", False, "/home/my rules/règles;1#1.yaml"),
        ("file://localhost/a.yaml", False, "/a.yaml"),
        ("file:/a.yaml", False, "/a.yaml"),
        ("file:///c%3A/Rules/a.yaml", True, r"c:\Rules\a.yaml"),
        ("file:///C:/Rules/a.yaml", True, r"C:\Rules\a.yaml"),
        ("file:///C:", True, "C:\\"),
        ("file://server/share/a.yaml", True, r"\\server\share\a.yaml"),
        ("untitled:Untitled-1", False, None),
        ("git:/a.yaml?ref=HEAD", False, None),
    ],
)
def test_the_path_of_a_uri(uri, on_windows, path):
    assert path_of(uri, on_windows=on_windows) == path


def test_a_file_is_spelt_by_way_of_the_nearest_known_folder(tmp_path):
    known = f"{tmp_path.as_uri()}/m%c3%a8 1/deep/open.yaml"
    other = os.path.realpath(tmp_path / "mè 1" / "the base.yaml")
    assert uri_of(other, [known], os.path.realpath) == f"{tmp_path.as_uri()}/m%c3%a8 1/the%20base.yaml"
