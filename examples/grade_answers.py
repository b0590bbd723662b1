#!/usr/bin/env python3
"""Grade a JSONL file of answers to Hanoi puzzles, and print accuracy by number of disks.

Each line is an object with an "answer" (what the model printed, or a list of moves) and the
puzzle's fields as /hanoi takes them, such as {"disks": 3, "answer": "A -> C ..."}. Other keys are
ignored. A line that cannot be graded is reported, and makes the exit status 1.
"""

import argparse
import json
import sys
import urllib.request
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

PUZZLE_FIELDS = ("disks", "pegs", "start", "goal", "variant", "first_peg")
BATCH_BYTES = 16 << 20

Json = dict[str, Any]


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers, from UTF-8 or UTF-16."""
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    with path.open(encoding=encoding, errors="replace") as lines:
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def request_for(line: str) -> bytes:
    """A line of the file as a line of a batch. Raises ValueError if it is no answer."""
    row = json.loads(line)
    if not isinstance(row, dict) or "answer" not in row:
        raise ValueError('expected an object with an "answer"')
    body = {field: row[field] for field in PUZZLE_FIELDS if field in row}
    # A model that returned nothing has made no moves.
    body["moves"] = "" if row["answer"] is None else row["answer"]
    return json.dumps({"path": "/hanoi/verify", "body": body}).encode() + b"\n"


def send(url: str, batch: dict[int, bytes]) -> Iterator[Json]:
    """Results come in the order of the requests, which are keyed by their line in the file."""
    numbers = iter(batch)
    with urllib.request.urlopen(f"{url.rstrip('/')}/batch", b"".join(batch.values())) as response:
        for line in map(json.loads, response):
            if line["type"] == "result":
                yield line | {"line": next(numbers)}
            elif line["type"] == "error":
                raise OSError(line["problem"]["detail"])
            elif line["type"] == "end":
                return
    raise OSError("the stream of results was cut off")


def grade(url: str, lines: Iterable[tuple[int, str]]) -> Iterator[Json]:
    """A result for each line: its `line`, a `status`, and a verdict or a problem as `body`."""
    batch: dict[int, bytes] = {}
    size = 0
    for number, line in lines:
        try:
            request = request_for(line)
        except ValueError as error:
            yield {"line": number, "status": 400, "body": {"detail": str(error)}}
            continue
        if batch and size + len(request) > BATCH_BYTES:
            yield from send(url, batch)
            batch, size = {}, 0
        batch[number] = request
        size += len(request)
    yield from send(url, batch)


def print_table(verdicts: Iterable[Json]) -> None:
    by_disks: defaultdict[int, list[Json]] = defaultdict(list)
    for verdict in verdicts:
        by_disks[sum(map(len, verdict["state"]))].append(verdict)
    print("disks  answers  solved  optimal  failures")
    for disks, group in sorted(by_disks.items()):
        solved = sum(verdict["solved"] for verdict in group) / len(group)
        optimal = sum(verdict["optimal"] is True for verdict in group) / len(group)
        failures = Counter(
            verdict["fault"]["code"] if verdict["fault"] else "unfinished"
            for verdict in group
            if not verdict["solved"]
        )
        kinds = ", ".join(f"{count} {kind}" for kind, count in failures.most_common())
        print(f"{disks:5}  {len(group):7}  {solved:6.1%}  {optimal:7.1%}  {kinds or 'none'}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, help="the JSONL file")
    parser.add_argument("--url", default="http://localhost:8080", help="where Tripos is serving")
    parser.add_argument("--verdicts", type=Path, help="also write each line's verdict to this file")
    arguments = parser.parse_args()
    try:
        results = sorted(
            grade(arguments.url, read_lines(arguments.answers)), key=lambda r: r["line"]
        )
        if arguments.verdicts:
            rows = ({"line": result["line"], **result["body"]} for result in results)
            arguments.verdicts.write_text("".join(json.dumps(row) + "\n" for row in rows))
    except (OSError, ValueError) as error:
        sys.exit(f"cannot grade {arguments.answers} at {arguments.url}: {error}")
    refused = [result for result in results if result["status"] != 200]
    for result in refused:
        print(f"line {result['line']}: not graded: {result['body']['detail']}", file=sys.stderr)
    print_table(result["body"] for result in results if result["status"] == 200)
    return 1 if refused else 0


if __name__ == "__main__":
    sys.exit(main())
