"""A cached ruleset is used exactly as long as all that it was made from stays the same."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from dicewright.checking import ruleset as checker
from dicewright.core.deadline import TimeIsUp
from dicewright.core.problems import Fault
from dicewright.host.cache import DiskCache, fingerprint
from dicewright.loading import layers


def worth(number):
    return f"format: 1\nname: base\nrules:\n  worth: {{result: {number}}}\n"


@pytest.fixture
def checks(monkeypatch):
    """Grows by one each time that a ruleset is checked afresh."""
    made, check = [], checker.check_ruleset
    monkeypatch.setattr(checker, "check_ruleset", lambda *given: made.append(1) or check(*given))
    return made


def test_a_second_load_checks_nothing(place, checks):
    assert place.api.load("notes.yaml").options == place.api.load("notes.yaml").options
    assert len(checks) == 1


def test_a_base_s_name_comes_to_stand_for_another_file(place):
    place.put("mine.yaml", "format: 1\nextends: base\n")
    for name, number in [("base.yml", 1), ("base.yaml", 2), ("base", 3)]:  # each wins over those before, which stay
        place.put(name, worth(number))
        assert place.api.load("mine.yaml").roll("worth()").value == number
    place.remove("base")
    assert place.api.load("mine.yaml").roll("worth()").value == 2


def test_any_other_file_that_loading_asks_for_counts(place, checks, monkeypatch):
    gather = layers.gather

    def gather_with_a_table(files, path, faults):
        gathered = gather(files, path, faults)
        with suppress(Fault):
            files.read(path.with_name("table.csv"))
        return gathered

    monkeypatch.setattr(layers, "gather", gather_with_a_table)
    for count, table in enumerate([None, "a,1", "a,2"], 1):
        if table:
            place.put("table.csv", table)
        for _ in range(2):
            assert place.api.validate("notes.yaml").files == ["notes.yaml", "table.csv"]
        assert len(checks) == count


@pytest.mark.parametrize("trouble", [TimeIsUp, RecursionError])
def test_running_out_of_time_or_stack_is_not_kept(place, monkeypatch, refusal, trouble):
    def give_up(*_):
        raise trouble

    with monkeypatch.context() as patch:
        patch.setattr(checker, "check_ruleset", give_up)
        assert refusal(place.api.load, "notes.yaml").code == ("timeout" if trouble is TimeIsUp else "limit")
    assert place.api.validate("notes.yaml") == []


def test_the_fingerprint_covers_every_depth(folder):
    Path("core/catalogue/__pycache__").mkdir(parents=True)
    seen = [fingerprint(folder)]
    for text in ("a", "ab"):
        Path("core/catalogue/new.py").write_text(text)
        seen.append(fingerprint(folder))
    assert len(set(seen)) == 3
    Path("core/catalogue/__pycache__/new.pyc").touch()
    assert fingerprint(folder) == seen[-1]


def test_threads_write_whole_entries(folder, monkeypatch):
    monkeypatch.setenv("DICEWRIGHT_CACHE", "cache")
    cache, payloads = DiskCache(), [bytes([n]) * 100_000 * n for n in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(cache.write, ["key"] * 40, payloads * 5))
    assert cache.read("key") in payloads
    assert len(list(Path("cache").iterdir())) == 1
