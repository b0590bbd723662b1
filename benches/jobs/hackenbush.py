"""Hackenbush: values against the `cgt` crate, each family's reach, and each route's growth."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import BENCHES, MIB, TARGET, Row, duration, growth, same, serve, speed_up
from positions import position

PEER_SEEDS = range(1, 6)
# No tuning was done on these.
FRESH_SEEDS = range(101, 106)

# The family, its edges, whether the value is asked for, the seeds, and how many must be in budget.
REACH = [
    ("red-blue-web", 30, True, PEER_SEEDS, 5),
    ("red-blue-web", 36, True, FRESH_SEEDS, 4),
    ("mixed-web", 20, True, FRESH_SEEDS, 4),
    ("mixed-web", 30, False, FRESH_SEEDS, 4),
    ("mixed-tree", 200, True, PEER_SEEDS, 5),
    ("mixed-tree", 1_000, True, FRESH_SEEDS, 4),
    ("garden", 200, True, PEER_SEEDS, 5),
    ("garden", 1_000, True, FRESH_SEEDS, 4),
]


def rows() -> Iterator[Row]:
    peer = build_peer()
    yield against_peer(peer, "red-blue-web", 21, 200)
    yield against_peer(peer, "mixed-web", 15, 30)
    for row in REACH:
        yield reach(*row)
    for family in ("red-blue-tree", "green-web"):
        yield linear(family)
    yield from growth_rows()


def build_peer() -> Path:
    built = TARGET / "cgt-peer"
    command = ["cargo", "build", "--release", "--locked", "--target-dir", str(built)]
    subprocess.run(command, cwd=BENCHES / "cgt-peer", check=True)
    return built / "release" / "cgt-peer"


def in_our_notation(text: str) -> str:
    """`cgt` spaces its options, leaves them unsorted, and writes two ups as `^2`."""
    text = re.sub(r"([v^])2(?!\d)", r"\1\1", text.replace(" ", ""))
    open_games: list[list[list[str]]] = [[[]]]
    for token in re.findall(r"[{|}]|[^{|},]+", text):
        if token == "{":
            open_games.append([[]])
        elif token == "|":
            open_games[-1].append([])
        else:
            if token == "}":
                token = "{" + "|".join(",".join(sorted(side)) for side in open_games.pop()) + "}"
            open_games[-1][-1].append(token)
    return open_games[0][0][0]


def against_peer(peer: Path, family: str, edges: int, target: int) -> Row:
    """Totals over the seeds. Tripos's time includes HTTP and parsing; the peer's does not."""
    job = f"{family}, {edges} edges"
    ours = theirs = 0.0
    with serve() as server:
        for seed in PEER_SEEDS:
            text = position(family, edges, seed)
            printed = subprocess.run(peer, input=text, capture_output=True, text=True, check=True)
            seconds, mean, temperature, form = printed.stdout.strip().split("\t")
            reply = server.ask("/hackenbush", {"edges": text})
            value = reply.json()["value"]
            found = (value["mean"], value["temperature"], value["text"])
            same(f"{job}, seed {seed}", found, (mean, temperature, in_our_notation(form)))
            ours, theirs = ours + reply.seconds, theirs + float(seconds)
    return speed_up(job, ours, "`cgt`", theirs, target)


def reach(family: str, edges: int, value: bool, seeds: range, needed: int) -> Row:
    """Where there is a value, its outcome must be the one that `value=false` finds its own way."""
    job = f"{family}, {edges:,} edges" + ("" if value else ", `value=false`")
    times = []
    with serve() as server:
        for seed in seeds:
            body = {"edges": position(family, edges, seed), "value": value}
            reply = server.ask("/hackenbush", body)
            if reply.status == 200:
                times.append(reply.seconds)
                winner_only = server.ask("/hackenbush", body | {"value": False})
                same(job, reply.json()["outcome"], winner_only.json()["outcome"])
        cost = f"slowest {duration(max(times, default=0))}, {server.memory('VmHWM') / MIB:.0f} MiB"
    result = f"{len(times)} of {len(seeds)} in budget"
    return Row(job, cost, "", result, f"{needed} of {len(seeds)}", len(times) >= needed)


def linear(family: str) -> Row:
    """Totals over the seeds, each the best of three."""
    small, large = 0.0, 0.0
    with serve() as server:

        def best(edges: int, seed: int) -> float:
            body = {"edges": position(family, edges, seed)}
            replies = [server.ask("/hackenbush", body) for _ in range(3)]
            same(family, replies[0].status, 200)
            return min(reply.seconds for reply in replies)

        for seed in PEER_SEEDS:
            small, large = small + best(10_000, seed), large + best(100_000, seed)
    baseline, ratio = f"10,000 edges, {duration(small)}", large / small
    result = f"{ratio:.1f}× the time"
    return Row(f"{family}, 100,000 edges", duration(large), baseline, result, "15×", ratio <= 15)


def growth_rows() -> Iterator[Row]:
    def row(path: str, what: str, family: str, edges: int, **fields: object) -> Row:
        return growth(
            f"`{path}`, {family}{what}",
            edges,
            lambda size: (path, {"edges": position(family, size, 1), **fields}),
        )

    yield row("/hackenbush", "", "red-blue-tree", 10_000)
    yield row("/hackenbush", ", misère", "red-blue-web", 10_000, play="misere")
    yield row("/hackenbush", ", `value=false`", "garden", 10_000, value=False)
    yield row("/hackenbush/options", ", misère", "red-blue-tree", 10_000, play="misere")
    yield row("/hackenbush/options", ", a value for each edge", "red-blue-tree", 300)
    yield row("/hackenbush/moves", ", 20 moves", "red-blue-tree", 10_000, limit=20)
    yield row("/hackenbush/moves", ", 20 moves", "green-web", 10_000, limit=20)
    yield growth(
        "`/hackenbush/moves`, misère stalks, the whole game",
        10_000,
        lambda size: ("/hackenbush/moves", {"stalks": "BG RG " * (size // 4), "play": "misere"}),
    )
    yield growth(
        "`/hackenbush/form`, a canonical form this deep",
        10_000,
        lambda size: ("/hackenbush/form", {"stalks": "B" * size, "canonical": True}),
    )
    yield growth(
        "`/hackenbush/compare`, two red-blue-trees",
        10_000,
        lambda size: (
            "/hackenbush/compare",
            {side: {"edges": position("red-blue-tree", size, ord(side))} for side in "ab"},
        ),
    )
