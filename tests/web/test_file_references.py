import pytest

from page_calls import Page

FILES = {
    "party.yaml": "format: 1\nruleset: rules/house  # ours\ncharacters: {}\n",
    "party.yaml.history": "{}\n",
    "rules/house.yaml": "format: 1\r\nextends: [blades, '../base.yaml']\r\nrandom_tables: {sea: {rows: sea.csv}}\r\n",
    "rules/sea.csv": "d2,result\n1,calm\n2,storm\n",
    "base.yaml": "format: 1\nname: base\nchapters:\n  gear:\n    tables: {arms: arms.csv}\nrules: {broken: [\n",
    "unrelated.yaml": "format: 1\nextends: unrelated.yaml\n",
    "binary.yaml": b"\0\1\2",
}


@pytest.mark.parametrize(
    ("path", "present", "missing"),
    [
        ("party.yaml", ["party.yaml", "rules/house.yaml", "base.yaml", "rules/sea.csv"], ["arms.csv"]),
        ("unrelated.yaml", ["unrelated.yaml"], []),
        ("binary.yaml", ["binary.yaml"], []),
    ],
)
def test_a_file_needs_what_it_names_even_if_it_has_errors(path, present, missing):
    assert Page(FILES).call("files.needed", paths=[path]) == {"present": present, "missing": missing}


def test_a_file_is_used_by_those_that_name_it():
    assert Page(FILES).call("files.users", path="rules/house.yaml") == ["party.yaml"]


def test_a_moved_ruleset_names_the_same_files_and_is_still_named():
    page = Page(FILES | {"party.yaml": FILES["party.yaml"].encode("utf-16")})
    assert page.call("files.rename", path="rules/house.yaml", to="ours.yaml") == ["party.yaml"]
    assert page.files["party.yaml"] == FILES["party.yaml"].replace("rules/house", "ours.yaml").encode("utf-16")
    moved = page.text("ours.yaml")
    assert moved.replace('"', "") == FILES["rules/house.yaml"].replace("../", "").replace("sea.csv", "rules/sea.csv")
    assert "rules/house.yaml" not in page.files


def test_a_history_follows_its_game():
    page = Page(FILES)
    assert page.call("files.rename", path="party.yaml", to="crew.yaml") == []
    assert [page.text("crew.yaml"), page.text("crew.yaml.history")] == [FILES["party.yaml"], "{}\n"]
    assert not {"party.yaml", "party.yaml.history"} & page.files.keys()


def test_a_new_folder_gets_copies_of_what_its_files_need():
    page = Page(FILES | {"new/party.yaml": FILES["party.yaml"], "new/base.yaml": "format: 1\nname: theirs\n"})
    page.call("files.complete", folder="new")
    inside = {path.removeprefix("new/") for path in page.files if path.startswith("new/")}
    assert inside == {"party.yaml", "base.yaml", "rules/house.yaml", "rules/sea.csv"}
    assert "theirs" in page.text("new/base.yaml")
