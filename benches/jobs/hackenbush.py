"""Hackenbush: values against the `cgt` crate, each family's reach, and each route's growth."""

import random
import re
import subprocess
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from pathlib import Path

from harness import BENCHES, MIB, TARGET, Row, Server, duration, growth, same, serve, speed_up
from positions import position

PEER_SEEDS = range(1, 6)
# No tuning was done on these.
FRESH_SEEDS = range(101, 106)
MANY_FRESH_SEEDS = range(501, 516)

# The family, its edges, whether the value is asked for, the seeds, and how many must be in budget.
REACH = [
    ("red-blue-web", 30, True, PEER_SEEDS, 5),
    ("red-blue-web", 40, True, FRESH_SEEDS, 4),
    ("red-blue-ladder", 66, True, MANY_FRESH_SEEDS, 12),
    ("green-grounded-web", 25, True, MANY_FRESH_SEEDS, 15),
    ("green-grounded-web", 32, True, MANY_FRESH_SEEDS, 12),
    ("mixed-web", 20, True, FRESH_SEEDS, 4),
    ("mixed-web", 30, False, FRESH_SEEDS, 4),
    ("mixed-tree", 200, True, PEER_SEEDS, 5),
    ("mixed-tree", 1_000, True, FRESH_SEEDS, 4),
    ("garden", 200, True, PEER_SEEDS, 5),
    ("garden", 1_000, True, FRESH_SEEDS, 4),
    # At the edge of the search's reach, where the count depends most on the processor.
    ("red-blue-web", 42, True, MANY_FRESH_SEEDS, 8),
]


def rows() -> Iterator[Row]:
    peer = build_peer()
    yield against_peer(peer, "red-blue-web", 21, 200)
    yield against_peer(peer, "mixed-web", 15, 30)
    for row in REACH:
        yield reach(*row)
    yield cross_check("red-blue-web", 40)
    yield cross_check("red-blue-ladder", 66)
    yield redwood(200)
    yield from by_hand_rows()
    for family in ("red-blue-tree", "green-web"):
        yield linear("/hackenbush", family, 10_000, 15)
    for family in ("stalks", "red-blue-tree", "green-tree"):
        yield linear("/hackenbush/options", family, 5_000, 25)
    yield from growth_rows()


def redwood(legs: int) -> Row:
    """Blue feet, each under a red leg, with the tops of the legs joined in a red row."""
    edges = [f"0-foot{leg}:blue foot{leg}-top{leg}:red" for leg in range(legs)]
    edges += [f"top{leg - 1}-top{leg}:red" for leg in range(1, legs)]
    job = f"a redwood tree of {legs} legs"
    with serve() as server:
        reply = server.ask("/hackenbush", {"edges": " ".join(edges)})
    same(job, reply.json().get("value", {}).get("text"), "1/2")
    return Row(job, duration(reply.seconds), "", "worth 1/2", "2 s", reply.seconds < 2)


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


def cross_check(family: str, edges: int) -> Row:
    """No other engine reaches these sizes, so a value must agree with the engine's other answers:
    for the colours swapped, for the graph renumbered, and for each player's options."""
    job = f"{family}, {edges} edges: negated, renumbered, and against its options"
    checked, seconds = 0, 0.0
    with serve("--budget", "60s", "--search-memory", "2GiB", "--work-memory", "4GiB") as server:
        for seed in FRESH_SEEDS:
            text = position(family, edges, seed)
            bodies = [
                ("", {"edges": text.translate(str.maketrans("BR", "RB"))}),
                ("", {"edges": renumbered(text, random.Random(seed))}),
                ("/options", {"edges": text, "first": "left"}),
                ("/options", {"edges": text, "first": "right"}),
            ]
            replies = [server.ask(f"/hackenbush{route}", body) for route, body in bodies]
            if any(reply.status != 200 for reply in replies):
                continue
            answers = [reply.json() for reply in replies]
            negated, *values = (Fraction(answer["value"]["text"]) for answer in answers)
            left, right = ([Fraction(it["value"]) for it in a["options"]] for a in answers[2:])
            same(job, values, [-negated] * 3)
            same(job, -negated, simplest_between(max(left), min(right)))
            checked, seconds = checked + 1, seconds + sum(reply.seconds for reply in replies)
    return Row(job, duration(seconds), "", f"{checked} of 5 checked", "4 of 5", checked >= 4)


def renumbered(text: str, draw: random.Random) -> str:
    edges = draw.sample(text.split(), len(text.split()))
    names = [0, *draw.sample(range(1, 1000), len(edges))]
    return re.sub(r"\d+", lambda vertex: str(names[int(vertex[0])]), " ".join(edges))


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    same("the best options are in order", low < high, True)
    scale = 1
    while (least := floor(low * scale) + 1) > (greatest := ceil(high * scale) - 1):
        scale *= 2
    return Fraction(min(max(0, least), greatest), scale)


def by_hand_rows() -> Iterator[Row]:
    """Positions that a search cannot finish, but a person can."""

    def row(server: Server, job: str, route: str, outcome: str, **body: object) -> Row:
        reply = server.ask(f"/hackenbush{route}", body)
        same(job, reply.json().get("outcome"), outcome)
        return Row(job, duration(reply.seconds), "", "answered", "2 s", reply.seconds <= 2)

    def fibonacci_tree(order: int, root: str) -> Iterator[str]:
        for side, lower in (("a", order - 1), ("b", order - 2)):
            if lower > 0:
                yield f"{root}-{root}{side}:green"
                yield from fibonacci_tree(lower, root + side)

    grid = [f"{max(top - 6, 0)}-{top}B" for top in range(1, 37)]
    grid += [f"{top}-{top + 1}B" for top in range(1, 37) if top % 6]
    complete = [f"{low}-{high}B" for high in range(12) for low in range(high)]
    tail = [f"{top - 1}-{top}{'BR'[top % 2]}" for top in range(101, 140)]
    tailed = " ".join([position("red-blue-web", 20, 1), "5-100B", *tail])
    heaps = ["G" * height for height in range(1, 14)]
    euler = " ".join(fibonacci_tree(18, "0"))
    with serve() as server:
        yield row(server, "a blue 6×6 grid", "", "L", edges=" ".join(grid))
        yield row(server, "a blue K12", "", "L", edges=" ".join(complete))
        yield row(server, "3,000 parallel blue edges", "", "L", edges="0-1B " * 3000)
        yield row(server, "a 20-edge web with a 40-edge tail", "", "L", edges=tailed)
        yield row(server, "misère, green stalks of 1 to 13", "", "N", stalks=heaps, play="misere")
        yield row(server, "options of 20,000 stalks", "/options", "P", stalks="B R " * 10_000)
        yield row(server, "options of a 6,763-edge green tree", "/options", "N", edges=euler)


def linear(path: str, family: str, edges: int, target: int) -> Row:
    """At `edges` and at ten times that. Totals over the seeds, each the best of three."""
    small, large = 0.0, 0.0
    with serve() as server:

        def best(size: int, seed: int) -> float:
            body = {"edges": position(family, size, seed)}
            replies = [server.ask(path, body) for _ in range(3)]
            same(family, replies[0].status, 200)
            return min(reply.seconds for reply in replies)

        for seed in PEER_SEEDS:
            small, large = small + best(edges, seed), large + best(10 * edges, seed)
    job, ratio = f"`{path}`, {family}, {10 * edges:,} edges", large / small
    baseline, result = f"{edges:,} edges, {duration(small)}", f"{ratio:.1f}× the time"
    return Row(job, duration(large), baseline, result, f"{target}×", ratio <= target)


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
