"""Expressions that are short to type and costly to answer, for gaps.py."""

import re
from functools import partial

import dicewright

# A row that reads one of these names starts by setting it.
NAMES = {
    "L": "1..99999",
    "N": "[1..1000 for i in 1..900]",
    "W": "[[i] for i in 1..99999]",
    "H": "power(10, 999) - 1",
    "G": "power(7, 590)",
    "Q": "power(7, 590) / power(11, 470)",
    "B": "[power(10, 990) + i for i in 1..9000]",
    "F": "[i / 7 for i in 1..30000]",
    "E": "[(power(7, 590) + i) / power(11, 470) for i in 1..3000]",
    "T": "join(1..12000)",
    "S": "[join([i, 0]) for i in 1..20000]",
    "R": "[record(a=i, b=i) for i in 1..50000]",
    "P": "2305843009213693951",  # its multiples have one hash in Python
}
LONG = {"$sum": "+".join(["i"] * 20_000), "$tests": " and ".join(["i>0"] * 5000), "$dice": "+".join(["d2"] * 20_000)}

# Each is worked out again and again, until a limit ends it.
REPEATED = """
    N < N | N == N | N[0] in N | [0] in N | sort(N) | unique(N) | max(N) | flatten(take(N, 90)) | reverse(N) | [N]
    N + [] | sort(W) | unique(W) | max(W) | index(W, [0]) | W == reverse(reverse(W)) | record(a=W) | len(W) | first(W)
    W[5] | sum(L) | max(L) | sort(L, L) | unique(L) | count(L, > 5) | 1/2 in L | "a" in S | highest(L, 3) | 1d(L)
    1d(F) | 9d(B)kh1 | sum(F) | sort(F) | max(F) | unique(F) | sum(E) | sort(E) | max(E) | unique(E) | count(E, > 1)
    sum(B) | unique(B) | sort(S) | unique(S) | join(take(S, 9000)) | "{T}{i}" | T == "a" | join(take(B, 90))
    join(take(E, 90)) | "{H}" | unique(R) | R == reverse(reverse(R)) | index(R, last(R))
    merge(record(a=R), record(b=1)) | G * G | H // G | H % G | H / G | Q * Q | Q + Q | Q < Q + 1 | Q < Q | Q // Q
    Q % Q | floor(Q) | round(Q) | abs(Q) | -Q | sign(Q) | log(H) | log(Q, 3) | log(H, G) | power(3, 2000)
    power(2/3, 2000) | power(Q, 2) | clamp(Q, Q, Q) | max(Q, Q) | len(H - 999..H - 1) | i / 7 | round(i / 7) | log(i)
    power(i, 2) | "{i}" | record(a=i) == record(a=i) | merge(record(a=i), record(b=i)) | $sum | $tests | {i, i, i}kh1
    0d(i) | 0d(i)kh1ro1min2 | 0d6 | 0d(H) | 0d(L)
"""
# Each is rolled once and explained, and then all of its result is read.
SHOWN = """
    [T for i in 1..99999] | join([T for i in 1..99]) | N | W | R | B | E | unique([i * P for i in 1..99999])
    100000d(H) | 19000d(E) | 100000d{1/3,1/7} | [d(L) for i in 1..90] | [0d6 for i in 1..99999] | $dice
    sum([len([0d6 for i in 1..999]) for j in 1..490]) | [0d6min(H) for i in 1..99999]
    [{H, H, H}kh1 > 0 for i in 1..30000] | [0d(H) for i in 1..99999] | sum([1 / i for i in L])
    99999d([1 / i for i in L]) | x = N; x = x; x = x; x = x; 1
"""
SOLVED = """
    len(1..(d5000 + 90000)) | d500 / d500 | d1000 / d1000 | d1000000 | d1000000 + 1 | d1000 * 1000 + d1000
    d1000000 > d1000000 | d100000 * P | d(1..99999) * P + d2 | d([i * P for i in L])
    2d([i * i * i * P for i in 1..400]) | [d{-1,-2} for i in 1..18] | x = d100000; x * P | d1000000 + H - 1000000
    d1000000 * G | d1000 * Q + d1000 | d100000 / G | 1 / d100000 | x = d1000000; x * G | "{T}{d100000}" | "{d1000000}"
    [T, d100000] | [N, d1000] | [L, d1000] | record(a=L, b=d100000) | L[d99998] | N[d899][d999]
    x = L; y = d100000; z = d2; x[y - z] | x = W; y = d9000; x[y] + [d2] | [d6 for i in 1..8] | [d2 for i in L]
    sum([d2 for i in L]) | sum([d(i) for i in 1..2000]) | max([d1000 for i in 1..9999]) | [d1 for i in L]
    sum([d2 + 0 for i in L]) | max([d1000 + 0 for i in 1..9999]) | x = faces(1000d6!); len(sets(x))
    x = faces(2000d4); sum([count(x, f) // 2 for f in 1..4])
    sort([d100 for i in 1..5]) | $dice | i = d100000; $sum | i = d100000; $tests | x = d100000; log(x + G)
    x = d100000; (Q + x) // Q | sum(1..d99999) | d(d5000) | d(d99999 + 900000) | (d1000)d6
    record(a=d100, b=d100, c=d100) | faces(6d30) | 1 / (d1000000 - 999999) | sort(take(E, d3000))
    a = d1000; b = d1000; c = d2; a * b * c + a + b | x = 1000d6; y = 1000d6; x * y
    x = 3000d6; y = 100d6; [x > y, x]
    (d300 + 3000)d6 | x = d1000000; if x > 5 then N else L
"""
SERIES = {
    "rolls of a long sum": lambda: list(dicewright.compile("sum([i for i in 1..99999])").rolls(100_000)),
    "rolls of a short sum": lambda: list(dicewright.compile("sum([i for i in 1..100])").rolls(1_000_000)),
    "rolls of large dice": lambda: list(dicewright.compile("5d(power(10, 999))").rolls(1_000_000)),
    "samples in a sweep": lambda: dicewright.sweep("d6 + a", {"a": "1..10000"}, samples=1_000_000),
    "samples in a sweep that fits": lambda: dicewright.sweep("d6 + a", {"a": "1..15"}, samples=1_000_000),
    "samples of long lists": lambda: dicewright.odds("[d2, 1..300]", samples=500_000),
    "samples that collide": lambda: dicewright.odds(f"d1000000 * {NAMES['P']}", samples=1_000_000),
    "sweep of large answers": lambda: dicewright.sweep("d100000 + a", {"a": "1..10000"}),
    "sweep of long solves": lambda: dicewright.sweep("d500 / d500 > a", {"a": "1..10000"}),
    "sweep of long lists": lambda: dicewright.sweep("a + len(b)", {"a": "1..10000", "b": [[range(999)] * 900]}),
}


def written_out(row, wrapper="{}"):
    names = [f"{name} = {value}; " for name, value in NAMES.items() if re.search(rf"(?<![A-Z]){name}\b", row)]
    for name, text in LONG.items():
        row = row.replace(name, text)
    return "".join(names) + wrapper.format(row)


def repeated(row):
    times = 300 if "$" in row else 500
    loop = f"len([1 for j in 1..{times} if len([1 for i in 1..{times} if ({{}}) != none]) > 0])"
    return dicewright.roll(written_out(row, loop))


def shown(row):
    roll = dicewright.roll(written_out(row), explain=True)
    return roll.value, roll.to_json()


def solved(row):
    return dicewright.odds(written_out(row), progress=lambda done: None)


def ready(run, *arguments):
    dicewright.odds("d2")
    return partial(run, *arguments)


def jobs():
    for verb, run, rows in ("repeat", repeated, REPEATED), ("show", shown, SHOWN), ("odds", solved, SOLVED):
        for row in map(str.strip, rows.strip().replace("\n", "|").split("|")):
            yield f"{verb} {row}", partial(ready, run, row)
    for name, run in SERIES.items():
        yield f"series {name}", partial(ready, run)
