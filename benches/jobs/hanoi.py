"""Hanoi: streaming against a server that only sends, and grading against `reasoning-gym`."""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import reasoning_gym  # type: ignore[import-untyped, import-not-found, unused-ignore]
from harness import BENCHES, MIB, Row, Server, duration, growth, same, serve, speed_up

STREAM_MOVES = 2**26 - 1


def rows() -> Iterator[Row]:
    yield from streams()
    yield from grading()
    yield agreement()
    yield from four_pegs()
    yield from boards()
    yield from hints()
    yield hint_off_the_route()
    yield from growths()


def any_state(disks: int, pegs: int, draw: random.Random) -> str:
    return ",".join(str(draw.randint(1, pegs)) for _ in range(disks))


@contextmanager
def ceiling() -> Iterator[str]:
    command = [sys.executable, str(BENCHES / "ceiling.py")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout is not None
            yield f"http://127.0.0.1:{int(process.stdout.readline())}"
        finally:
            process.terminate()


def download(url: str) -> tuple[int, float]:
    """Bytes, and bytes a second, as curl sees them."""
    report = "%{size_download} %{speed_download}"
    command = ["curl", "-sSfg", "--noproxy", "*", "-o", "/dev/null", "-w", report, url]
    size, rate = subprocess.check_output(command).split()
    return int(size), float(rate)


def check_stream(server: Server, puzzle: str, moves: int) -> None:
    """The last move that the stream reaches is the one that seeking finds."""
    url = f"{server.url}/hanoi/moves?{puzzle}&limit={moves}"
    with subprocess.Popen(["curl", "-sSfg", "--noproxy", "*", url], stdout=subprocess.PIPE) as curl:
        tail = subprocess.check_output(["tail", "-n", "2"], stdin=curl.stdout)
    last, end = map(json.loads, tail.splitlines())
    sought = server.ask(f"/hanoi/state?{puzzle}&step={moves - 1}").json()["next"]
    same(puzzle, (last, end["count"]), ({"type": "move", "step": str(moves), **sought}, moves))


def streams() -> Iterator[Row]:
    jobs = [
        ("24 disks", "disks=24", 2**24 - 1, 0.5),
        ("26 disks", "disks=26", STREAM_MOVES, 0.8),
        ("random 64-disk start", f"start={any_state(64, 3, random.Random(1))}", STREAM_MOVES, 0.5),
        ("linear", "disks=20&variant=linear", STREAM_MOVES, 0.5),
        ("cyclic", "disks=20&variant=cyclic", STREAM_MOVES, 0.5),
        ("costs", "disks=26&arcs=[[1,2,2],[1,3,9],[2,1],[2,3],[3,1],[3,2,2]]", STREAM_MOVES, 0.5),
        ("four pegs", "disks=300&pegs=4", STREAM_MOVES, 0.5),
    ]
    with serve() as server, ceiling() as prebuilt:
        for name, puzzle, moves, target in jobs:
            check_stream(server, puzzle, moves)
            pairs = []
            for _ in range(5):
                size, rate = download(f"{server.url}/hanoi/moves?{puzzle}&limit={moves}")
                pairs.append((rate, download(f"{prebuilt}/{size}")[1]))
            ours, theirs = map(statistics.median, zip(*pairs, strict=True))
            rates = f"{ours / 1e9:.2f} GB/s", f"prebuilt chunks, {theirs / 1e9:.2f} GB/s"
            ratio = ours / theirs
            yield Row(f"stream, {name}", *rates, f"{ratio:.2f}", f"{target}", ratio >= target)
        peak = server.memory("VmHWM") / 1e6
        yield Row("the server's peak memory in those", f"{peak:.0f} MB", "", "", "32 MB", peak < 32)

        def seek(offset: int) -> float:
            path = f"/hanoi/moves?disks=64&offset={offset}&limit=1"
            return min(server.ask(path).seconds for _ in range(20))

        far, near = seek(2**63 - 1), seek(0)
        first = f"its first move, {duration(near)}"
        yield Row("move 2^63 of 64 disks", duration(far), first, f"{far / near:.1f}× the time")


def gym(size: int, disks: tuple[int, int], pegs: tuple[int, int]) -> Any:
    limits = {
        "min_disks": disks[0],
        "max_disks": disks[1],
        "min_pegs": pegs[0],
        "max_pegs": pegs[1],
    }
    return reasoning_gym.create_dataset("tower_of_hanoi", size=size, seed=1, **limits)


def puzzle_of(entry: Any) -> dict[str, int]:
    names = {"disks": "num_disks", "pegs": "num_pegs", "start": "start_peg", "goal": "target_peg"}
    return {field: entry["metadata"][name] for field, name in names.items()}


def grade(entry: Any) -> tuple[float, float]:
    """The best time for the entry's own answer, and the server's peak memory over its size."""
    query = "&".join(f"{field}={value}" for field, value in puzzle_of(entry).items())
    path, body = f"/hanoi/verify/text?{query}", entry["answer"].encode()

    # Each try has a fresh server: a used one has kept the pages of a small body, but not a large.
    def attempt() -> tuple[float, float]:
        with serve() as server:
            reply = server.ask(path, body)
            same(path, reply.json()["optimal"], True)
            return reply.seconds, server.memory("VmHWM") / len(body)

    times, memories = zip(*(attempt() for _ in range(7)), strict=True)
    return min(times), max(memories)


def grading() -> Iterator[Row]:
    dataset = gym(1, (20, 20), (3, 3))
    entry = dataset[0]

    def score() -> float:
        started = time.perf_counter()
        same("reasoning-gym's own answer", 1.0, dataset.score_answer(entry["answer"], entry))
        return time.perf_counter() - started

    ours, memory = grade(entry)
    theirs = min(score() for _ in range(3))
    yield speed_up("grading 20 disks", ours, "`reasoning-gym` in process", theirs, 25)
    size = len(entry["answer"]) / MIB
    sizes = f"{memory * size:.0f} MiB", f"the body, {size:.0f} MiB"
    yield Row("the server's peak memory in that", *sizes, f"{memory:.2f}×", "under 2×", memory < 2)
    lines = enumerate(entry["answer"].splitlines(), 1)
    numbered, _ = grade({**entry, "answer": "\n".join(f"{step}. {line}" for step, line in lines)})
    times, ratio = (duration(numbered), f"plain lines, {duration(ours)}"), numbered / ours
    yield Row("grading them numbered", *times, f"{ratio:.1f}× the time", "at most 2×", ratio <= 2)
    smaller, _ = grade(gym(1, (17, 17), (3, 3))[0])
    times = duration(ours), f"17 disks, {duration(smaller)}"
    yield Row("grading 8 times the moves", *times, f"{ours / smaller:.1f}× the time")


def altered(answer: str, draw: random.Random) -> Iterator[tuple[str, str]]:
    """An answer whole, corrupted and cut short, each with the name of the change."""
    lines = answer.splitlines()
    at = draw.randrange(len(lines))
    _, _, disk, _, _, source, _, _, target = lines[at].split()

    def replaced(*new: str) -> str:
        return "\n".join([*lines[:at], *new, *lines[at + 1 :]])

    def move(disk: object, source: object, target: object) -> str:
        return f"Move disk {disk} from Peg {source} to Peg {target}"

    yield "whole", answer
    yield "cut at a line", "\n".join(lines[: max(at, 1)])
    yield "cut within a line", "\n".join([*lines[:at], lines[at][: draw.randint(10, 30)]])
    yield "a move dropped", replaced()
    yield "a move repeated", replaced(lines[at], lines[at])
    yield "a move undone and redone", replaced(lines[at], move(disk, target, source), lines[at])
    yield "the wrong disk", replaced(move(int(disk) + 1, source, target))
    yield "no such peg", replaced(move(disk, source, 9))
    yield "full stops", answer.replace("\n", ".\n") + "."
    yield "a move to the same peg", replaced(move(disk, source, source), lines[at])


def gym_score(verdict: Any) -> float:
    """What `reasoning-gym` documents as the score for such a verdict."""
    if verdict["solved"]:
        return min(1.0, int(verdict["shortest"]) / int(verdict["applied"]))
    return 0.05 if verdict["legal"] else 0.0


def agreement() -> Row:
    """Grades through `/batch`, and compares every score."""
    # It refuses the first, and takes the second for a move. Tripos must get these right instead.
    known_faults = {"full stops": 1.0, "a move to the same peg": 0.0}
    dataset, draw = gym(300, (2, 9), (3, 5)), random.Random(1)
    cases = [(entry, *change) for entry in dataset for change in altered(entry["answer"], draw)]
    bodies = ({**puzzle_of(entry), "moves": text} for entry, _, text in cases)
    batch = "\n".join(json.dumps({"path": "/hanoi/verify", "body": body}) for body in bodies)
    with serve() as server:
        _, *results, _ = server.ask("/batch", batch.encode()).body.splitlines()
    scores = [gym_score(json.loads(result)["body"]) for result in results]
    differences = 0
    for (entry, change, text), ours in zip(cases, scores, strict=True):
        with redirect_stdout(None):
            theirs = dataset.score_answer(text, entry)
        same(f"{change}: {text[:100]!r}", ours, known_faults.get(change, theirs))
        differences += ours != theirs
    result = f"{len(cases) - differences:,} agree; in {differences} it misjudges a full stop or a move to the same peg"
    return Row(
        "answers whole, corrupted and cut short",
        f"{len(cases):,} graded",
        "`reasoning-gym`",
        result,
    )


def four_pegs() -> Iterator[Row]:
    for disks, pairs, needed in [(14, 20, 20), (16, 10, 8), (18, 9, 6)]:
        draw = random.Random(disks)
        times = []
        with serve() as server:
            for _ in range(pairs):
                puzzle = (
                    f"pegs=4&start={any_state(disks, 4, draw)}&goal={any_state(disks, 4, draw)}"
                )
                reply = server.ask(f"/hanoi/moves?{puzzle}")
                if reply.status == 200:
                    times.append(reply.seconds)
                    verdict = server.ask(f"/hanoi/verify/text?{puzzle}&budget_ms=0", reply.body)
                    same(puzzle, verdict.json()["solved"], True)
            peak = server.memory("VmHWM") / MIB
        cost = f"at most {duration(max(times, default=0))}, {peak:.0f} MiB"
        job, result = f"four pegs, random pairs of {disks} disks", f"{len(times)} of {pairs} solved"
        yield Row(job, cost, "", result, f"{needed} of {pairs}", len(times) >= needed)


def boards() -> Iterator[Row]:
    for variant, start in [("linear", 1), ("star", 2), ("cyclic", 1)]:
        puzzle = f"disks=12&pegs=4&variant={variant}&start={start}"
        with serve() as server:
            reply = server.ask(f"/hanoi/moves?{puzzle}")
            cost = f"{duration(reply.seconds)}, {server.memory('VmHWM') / MIB:.0f} MiB"
            verdict = server.ask(f"/hanoi/verify/text?{puzzle}&budget_ms=0", reply.body).json()
        result = f"{verdict['applied']:,} moves"
        yield Row(f"four pegs, {variant}, 12 disks", cost, "", result, "solved", verdict["solved"])


def hints() -> Iterator[Row]:
    """Plays the first hint from a tower until the goal."""
    for disks, pegs in [(16, 4), (30, 4), (20, 6), (8, 16)]:
        times: list[float] = []
        with serve() as server:
            answer = server.ask(f"/hanoi?disks={disks}&pegs={pegs}").json()
            stacks, length = answer["start"], int(answer["length"])
            while len(times) < length:
                reply = server.ask("/hanoi/options", {"start": stacks})
                hint = reply.json()["options"][0]
                stacks[hint["to"] - 1].append(stacks[hint["from"] - 1].pop())
                times.append(reply.seconds)
        job = f"following hints, {disks} disks on {pegs} pegs"
        same(job, stacks, answer["goal"])
        cost = f"median {duration(statistics.median(times))}, at most {duration(max(times))}"
        yield Row(job, cost, "", f"{length:,} moves", "under 1 s", max(times) < 1)


def hint_off_the_route() -> Row:
    """After the moves AB AC AD BD from a tower, every distance takes a search."""
    with serve() as server:
        body = {"pegs": 4, "start": [4, 3, 4] + [1] * 13}
        replies = [server.ask("/hanoi/options", body) for _ in range(3)]
    job, seconds = "a hint off the route, 16 disks on 4 pegs", min(it.seconds for it in replies)
    distances = [option["remaining"] for option in replies[0].json()["options"]]
    same(job, None in distances, False)
    return Row(job, duration(seconds), "", "every distance", "1.5 s", seconds <= 1.5)


def growths() -> Iterator[Row]:
    def between_states(path: str, **fields: object) -> Callable[[int], tuple[str, object]]:
        def request(disks: int) -> tuple[str, object]:
            draw = random.Random(disks)
            start, goal = (any_state(disks, 3, draw).split(",") for _ in range(2))
            return path, {"start": start, "goal": goal, **fields}

        return request

    def seek(disks: int, **fields: object) -> tuple[str, object]:
        return "/hanoi/state", {"disks": disks, "step": disks**4, **fields}

    def answer(moves: int, **fields: object) -> tuple[str, object]:
        return "/hanoi/verify", {"disks": 20, "moves": [[1, 2], [2, 1]] * (moves // 2), **fields}

    def states(count: int) -> tuple[str, object]:
        return "/hanoi/verify", {"states": [[peg] + [1] * 9 for peg in [1, 2] * (count // 2)]}

    def repeating(junk: str) -> Callable[[int], tuple[str, object]]:
        return lambda size: ("/hanoi/verify/text?disks=3", junk.encode() * (size // len(junk)))

    # Lengths have as many digits as there are disks, so the arithmetic grows with their square.
    yield growth("`/hanoi`, disks", 1000, between_states("/hanoi"))
    yield growth("`/hanoi`, cyclic, disks", 1000, between_states("/hanoi", variant="cyclic"))
    costs = "A->B:2, A->C:9, B->A, B->C, C->A, C->B:2"
    yield growth("`/hanoi`, costs, disks", 1000, between_states("/hanoi", arcs=costs))
    yield growth("`/hanoi` with `explain`, disks", 1000, between_states("/hanoi", explain=True))
    yield growth("`/hanoi/options`, disks", 1000, between_states("/hanoi/options"))
    yield growth("`/hanoi/random`, disks", 1000, lambda n: (f"/hanoi/random?disks={n}", None))
    yield growth("`/hanoi/state`, linear, disks", 1000, lambda n: seek(n, variant="linear"))
    yield growth("`/hanoi/state`, four pegs, disks", 1000, lambda n: seek(n, pegs=4))
    yield growth(
        "`/hanoi/moves`, moves", 100_000, lambda n: (f"/hanoi/moves?disks=30&limit={n}", None)
    )
    yield growth("`/hanoi/verify`, moves", 100_000, answer)
    yield growth("`/hanoi/verify` with `trace`, moves", 100_000, lambda n: answer(n, trace=True))
    yield growth("`/hanoi/verify`, states", 10_000, states)
    yield growth(
        "`/hanoi/verify/text`, lines",
        100_000,
        lambda n: ("/hanoi/verify/text?disks=20", b"1. A -> B\n2. B -> A\n" * (n // 2)),
    )
    for junk in ["x\n", "[", "[1,", ",{"]:
        yield growth(f"`/hanoi/verify/text`, bytes of {junk!r}", 100_000, repeating(junk))
