"""A worker that dies, hangs or cannot start, and calls that race with the page."""

import shutil

import pytest

from probed_site import call, probing
from web_app import PATIENCE, built_site


@pytest.fixture(scope="module")
def page(browser, probed):
    with probing(browser, probed) as opened:
        yield opened


def message(settled):
    (problem,) = settled["error"]
    return f"{problem['message']}. {problem['hint']}"


def test_a_call_is_run_again_if_the_page_changed_what_it_wrote(page):
    script = """(edits) => settled(quick.call("probe.append", {path: "a.txt", text: "call"}, {
      onReport: () => edits-- > 0 && writeText("a.txt", `edit ${edits}, `)}))"""
    assert page.evaluate(script, 2) == {"result": None}
    assert page.evaluate("text('a.txt')") == "edit 0, call"
    assert message(page.evaluate(script, 100)).startswith("a.txt kept changing")
    assert page.evaluate("text('a.txt')") == "edit 96, "


def test_an_aborted_call_writes_nothing_on_either_side(page):
    script = """() => {
      const run = new AbortController();
      const options = {signal: run.signal, onReport: () => run.abort()};
      return settled(quick.call("probe.append", {path: "b.txt", text: "dropped"}, options));
    }"""
    assert "AbortError" in page.evaluate(script)["error"]
    call(page, "append", path="b.txt", text="kept")
    assert page.evaluate("text('b.txt')") == "kept"


def test_a_worker_that_dies_or_is_swollen_is_replaced(page):
    script = """Promise.all([["die", {}], ["hoard", {megabytes: 1}], ["hoard", {megabytes: 650}],
      ["hoard", {megabytes: 1}]].map(([name, given]) => settled(quick.call(`probe.${name}`, given))))"""
    died, first, second, afresh = page.evaluate(script)
    assert message(died).startswith("this is too much for the browser")
    assert [first, second, afresh] == [{"result": 1}, {"result": 2}, {"result": 1}]


def test_a_call_that_hangs_costs_only_itself(page):
    script = """async () => {
      const patience = {afterAbort: 100, withoutReport: Infinity}, run = new AbortController();
      const lane = new Lane(patience);
      const onReport = () => { run.abort(); patience.withoutReport = 100; };
      return Promise.all([
        lane.call("probe.spin", {seconds: 1000, reporting: true}, {signal: run.signal, onReport}),
        lane.call("probe.spin", {seconds: 1000}).finally(() => (patience.withoutReport = Infinity)),
        lane.call("probe.hoard", {megabytes: 0}),
      ].map(settled));
    }"""
    aborted, silent, next_in_line = page.evaluate(script)
    assert "AbortError" in aborted["error"]
    assert message(silent).startswith("this took too long")
    assert next_in_line == {"result": 1}


def test_a_call_that_gives_way_goes_last_and_is_run_again_if_it_was_cut_off(page):
    script = """() => new Promise((done) => {
      const lane = new Lane({afterAbort: 100, withoutReport: Infinity}), run = new AbortController(), order = [];
      const urgent = (name) => lane.call("probe.hoard", {megabytes: 0}).then(() => order.push(name));
      function onReport() {
        if (order.at(-1) === "endless") return;
        if (order.push("endless") === 2) urgent("meanwhile");
        else { run.abort(); done(order); }
      }
      const options = {givesWay: true, signal: run.signal, onReport};
      settled(lane.call("probe.spin", {seconds: 1000, reporting: true}, options));
      urgent("queued later");
    })"""
    assert page.evaluate(script) == ["queued later", "endless", "meanwhile", "endless"]


def first_call(browser, site):
    with probing(browser, site) as page:
        return call(page, "hoard", megabytes=0)


@pytest.mark.parametrize("asset", ["worker-*", "engine-*", "libraries-*", "*/*.wasm", "*/pyodide.js", "*/*.asm.js"])
def test_a_failed_download_is_named(browser, probed, tmp_path, asset):
    (missing,) = shutil.copytree(probed, tmp_path / "site").glob(f"assets/{asset}")
    missing.unlink()
    assert "could not start. A part of it did not arrive" in message(first_call(browser, tmp_path / "site"))


def test_a_browser_that_cannot_compile_python_is_told_so(browser, probed, tmp_path):
    (program,) = shutil.copytree(probed, tmp_path / "site").glob("assets/*/*.wasm")
    program.write_bytes(b"\0asm\2\0\0\0")  # a later version of WebAssembly
    assert "This browser is too old" in message(first_call(browser, tmp_path / "site"))


def test_a_host_need_not_know_the_type_of_webassembly(browser, probed, monkeypatch):
    types = dict.fromkeys((".wasm", ".mjs", ".zip"), "application/octet-stream")
    monkeypatch.setattr("http.server.SimpleHTTPRequestHandler.extensions_map", types)
    assert first_call(browser, probed) == {"result": 1}


def test_a_site_that_is_opened_from_a_folder_says_what_to_do(browser, address):
    from playwright.sync_api import expect

    with browser.new_page() as page:
        page.goto((built_site() / "index.html").as_uri())
        expect(page.get_by_text("It cannot run from a folder")).to_be_visible(timeout=PATIENCE)
