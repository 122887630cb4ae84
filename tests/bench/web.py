"""Visits the built web app in Chromium, from localhost and with a new profile, and gives the rows about it.

Each time is taken inside the page, up to the frame that shows the result.
"""

import sys
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parents[1]))

from web_app import MOST_COMPRESSED_BYTES, built_site, compressed_bytes, serving, visiting

VISITS = 5
READING_MILLISECONDS = 3000  # after the first answer
FIRST = "3d6 + 1"
LATER = [
    "2d6",
    "d20 + 5",
    "4d6dl1",
    "2d20kh + 3",
    "count(8d10, >= 8)",
    "3d6!",
    "d20 + 4 >= 15",
    "4dF + 2",
    "8d6",
    "2d6ro1",
]
TARGETS = {"typing": 1, "first answer": 6, "later answers": 0.1, "longest task": 0.05}  # seconds

# It runs before the page's own scripts.
TYPIST = """
const longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({type: "longtask", buffered: true});
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const box = () => document.querySelector(".odds-question textarea");

async function until(holds) {
  await new Promise((done) => {
    const watcher = new MutationObserver(() => holds() && (watcher.disconnect(), done()));
    if (holds()) done();
    else watcher.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
  });
  await painted();
  return performance.now() / 1000;
}

async function answerTo(question) {
  box().value = question;
  box().dispatchEvent(new Event("input", {bubbles: true}));
  return until(() => document.querySelector("#odds-answer[data-stale=false] h2")?.textContent.includes(question));
}

window.visit = async (first, later, reading) => {
  const times = {typing: await ready, "first answer": await answerTo(first)};
  const answers = [];
  for (const question of later) {
    await new Promise((done) => setTimeout(done, answers.length ? 300 : reading));
    const start = performance.now() / 1000;
    answers.push(await answerTo(question) - start);
  }
  const longest = Math.max(0, ...longTasks.map((task) => task.duration)) / 1000;
  return {...times, "later answers": Math.max(...answers), "longest task": longest};
};
const ready = until(box);
"""


def visit(browser, address):
    with visiting(browser, address, script=TYPIST) as page:
        return page.evaluate("(given) => visit(...given)", [FIRST, LATER, READING_MILLISECONDS])


def rows(is_wanted):
    """Each row: its name, its figure, the target, and whether that is met."""
    if is_wanted("web: size"):
        size = compressed_bytes(built_site())
        yield (
            "web: size",
            f"{size / 1e6:.1f} MB",
            f"under {MOST_COMPRESSED_BYTES / 1e6:.0f} MB",
            size < MOST_COMPRESSED_BYTES,
        )
    if wanted := [name for name in TARGETS if is_wanted(f"web: {name}")]:
        from outside_tools import chromium

        with chromium() as browser, serving(built_site()) as address:
            visits = [visit(browser, address) for _ in range(VISITS)]
        for name in wanted:
            seconds = median(each[name] for each in visits)
            figure = f"{seconds * 1000:,.0f} ms" if seconds else "none"
            yield f"web: {name}", figure, f"under {TARGETS[name]} s", seconds < TARGETS[name]
