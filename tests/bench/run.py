"""`make bench`: runs Dicewright beside its peers, checks that the answers agree, and prints ratios and peak memory.

Each peer has an environment of its own under .bench/. Every measurement is a fresh process, the two sides take turns,
and the median of the runs counts. Arguments pick the rows whose names hold them.
"""

import compileall
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

import yaml
from designs import QUESTIONS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
COMMAND = Path(sys.executable).with_name("dicewright")
PEERS = {"icepool": "icepool==2.1.3", "dyce": "dyce==0.7.0", "d20": "d20==1.1.2"}
RUNS = 15
MOST_MEGABYTES = 300


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    answer: str | None = None


def python_of(library):
    if library == "dicewright":
        return sys.executable
    folder = ROOT / ".bench" / PEERS[library]
    if not (folder / "ready").exists():
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run([folder / "bin/pip", "install", "-q", "--disable-pip-version-check", PEERS[library]], check=True)
        (folder / "ready").touch()
    return folder / "bin/python"


def process(arguments, cache, expected=0):
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen(
            arguments, stdout=output, stderr=subprocess.STDOUT, cwd=ROOT, env=os.environ | {"DICEWRIGHT_CACHE": cache}
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.perf_counter() - start, status
        output.seek(0)
        if os.waitstatus_to_exitcode(status) != expected:
            sys.exit(f"{arguments} failed:\n{output.read()}")
        return Measured(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output.read())


def job(library, name):
    """The work alone, as jobs.py times it."""

    def measure(cache):
        done = process([python_of(library), HERE / "jobs.py", library, name], cache)
        return done._replace(**json.loads(done.answer))

    return measure


def command(*arguments, cold=False, status=0):
    """The whole process. A cold one starts with an empty cache."""

    def measure(cache):
        with tempfile.TemporaryDirectory() as empty:
            return process([COMMAND, *arguments], empty if cold else cache, status)._replace(answer=None)

    return measure


def d20_one_liner(cache):
    return process([python_of("d20"), "-c", "import d20; print(d20.roll('2d6+3'))"], cache)._replace(answer=None)


def fight(edition):
    party = f"examples/party-{edition}.yaml"
    first, second, *_ = (name.replace(" ", "_") for name in yaml.safe_load((ROOT / party).read_text())["characters"])
    return command("odds", "--game", party, f"fight({first}, {second}).winner", cold=True)


def battles(samples):
    question = "battle([Ana, Bram, Cole], [Goblin1, Goblin2, Goblin3, Goblin4, Goblin5, Goblin6]).winner"
    return command("odds", "--game", HERE / "ambush.yaml", question, "--samples", str(samples), "--seed", "1")


def tenfold(folder):
    """The 2d6 edition with ten copies of each rule, action, trigger and example, every copy calling its own."""
    text = (ROOT / "rulesets/tsoy-2d6.yaml").read_text(encoding="utf-8")
    chapters = yaml.load(text, yaml.BaseLoader)["chapters"].values()
    names = "|".join(name for chapter in chapters for part in ("rules", "actions") for name in chapter.get(part, ()))

    def with_copies(match):
        section = match[0]
        for copy in range(1, 10):
            copied = re.sub(rf"\b({names})(?=\()", rf"\1_{copy}", match[1])
            for line in set(re.findall(r"(?m)^ {8}(?:before|after):.*\n", copied)):
                copied = copied.replace(line, re.sub(rf"\b({names})\b", rf"\1_{copy}", line))
            section += re.sub(r"""(?m)^( {6}[^\s#][^:\n]*?)(["']?):""", rf"\1_{copy}\2:", copied)
        return section

    text = re.sub(r"(?m)^ {4}(?:rules|actions|triggers|examples):\n((?: {6}.*\n)+)", with_copies, text)
    path = Path(folder, "tenfold.yaml")
    path.write_text(text, encoding="utf-8")
    return path


def long_table(folder):
    rows = "".join(f'{total},"{total % 3 + 1}d4 finds, of kind {total}"\n' for total in range(1, 10_001))
    Path(folder, "long.csv").write_text(f"d10000,Result\n{rows}", encoding="utf-8")
    path = Path(folder, "long.yaml")
    path.write_text("format: 1\nrandom_tables: {long: long.csv}\n", encoding="utf-8")
    return path


def table_play(cache):
    """One line at the table prompt, as table.py times it."""
    done = process([sys.executable, HERE / "table.py"], cache)
    return done._replace(**json.loads(done.answer))


def rows(folder):
    """Each row: its name, our side, the peer's name and side, and the least ratio or else the most seconds.

    With a peer and no ratio, it must take under a second, and counts towards one geometric mean.
    """
    for name, peer, ratio in [
        ("100d6", "dyce", 20),
        ("50d10kh25", "icepool", 15),
        ("100d20kh10", "icepool", 20),
        ("10d6!", "icepool", 10),
        ("10d10!!kh5", "icepool", 4),
        ("ladder", "icepool", 2),
        ("brawl", "icepool", 10),
        ("rolling", "d20", 10),
    ]:
        yield name, job("dicewright", name), peer, job(peer, name), ratio
    for name in QUESTIONS:
        yield f"question: {name}", job("dicewright", name), "icepool", job("icepool", name), None
    for name in ("duel to 30", "threes"):
        yield name, job("dicewright", name), None, None, 2
    yield "command", command("roll", "2d6+3"), "d20", d20_one_liner, 1.33
    yield "command -r", command("roll", "-r", "tsoy-2d6", "2d6+3"), "d20", d20_one_liner, 1
    for name in ("1000d6", "100d100"):
        yield name, job("dicewright", name), None, None, 1
    for edition in ("2d6", "fudge"):
        yield f"fight {edition}", fight(edition), None, None, 1.5
        yield f"validate {edition}", command("validate", f"tsoy-{edition}", cold=True), None, None, 2
    yield "1,000 fights of 3 against 6", battles(1000), None, None, 10
    yield "a play at the prompt, 50 sheets", table_play, None, None, 0.1
    yield "refusal", command("odds", "-r", HERE / "large.yaml", "diary()", status=1), None, None, 5
    yield "diff", command("diff", "tsoy-2d6", HERE / "rung.yaml", cold=True), None, None, 2
    yield "long table", command("roll", "-r", long_table(folder), "long()", cold=True), None, None, 2
    once = command("validate", "tsoy-2d6", cold=True)
    yield "validate tenfold", command("validate", tenfold(folder), cold=True), "onefold", once, 1 / 12


def summary(runs):
    return Measured(median(run.seconds for run in runs), max(run.megabytes for run in runs), runs[0].answer)


def is_wanted(name):
    return not sys.argv[1:] or any(word in name for word in sys.argv[1:])


def main():
    compileall.compile_dir(ROOT / "interpreter", quiet=1)  # as pip does for the peers
    print("| Work | Dicewright | Peak memory | Peer | Its time | Its memory | Ratio | Target | Met |")
    print("|---" * 9 + "|")
    all_met, ratios = True, []
    with tempfile.TemporaryDirectory() as folder:
        for name, ours, peer, theirs, target in rows(folder):
            if not is_wanted(name):
                continue
            slow = max(side(folder).seconds for side in (ours, theirs) if side) > 0.9  # this also fills the cache
            turns = [[side(folder) for side in (ours, theirs) if side] for _ in range(3 if slow else RUNS)]
            mine, *other = (summary(runs) for runs in zip(*turns, strict=True))
            cells = [name, f"{mine.seconds * 1000:,.1f} ms", f"{mine.megabytes:.0f} MB"]
            if other:
                if mine.answer != other[0].answer:
                    sys.exit(f"{name}: the answers differ")
                ratio = other[0].seconds / mine.seconds
                met = ratio >= target if target else mine.seconds < 1 and mine.megabytes < MOST_MEGABYTES
                ratios += [] if target else [ratio]
                cells += [peer, f"{other[0].seconds * 1000:,.1f} ms", f"{other[0].megabytes:.0f} MB"]
                cells += [f"{ratio:.2f}", f"{target:.3g}" if target else "under 1 s"]
            else:
                met = mine.seconds < target
                cells += ["", "", "", "", f"under {target} s"]
            all_met &= met
            print("|", " | ".join([*cells, "yes" if met else "NO"]), "|", flush=True)
        import editor  # only now, since a child's peak memory starts from the size of this process

        import web

        for name, figure, megabytes, target, met in editor.rows(folder, is_wanted):
            all_met &= met
            print(
                f"| {name} | {figure} | {megabytes:.0f} MB | | | | | {target} | {'yes' if met else 'NO'} |", flush=True
            )
    for name, figure, target, met in web.rows(is_wanted):
        all_met &= met
        print(f"| {name} | {figure} | | | | | | {target} | {'yes' if met else 'NO'} |", flush=True)
    if len(ratios) == len(QUESTIONS):
        all_met &= (mean := geometric_mean(ratios)) >= 1
        print(f"| the questions' geometric mean | | | icepool | | | {mean:.2f} | 1 | {'yes' if mean >= 1 else 'NO'} |")
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
