"""What every benchmark job uses: a fresh server, a timed client, and rows for the table."""

import http.client
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCHES = Path(__file__).resolve().parent
TARGET = BENCHES.parent / "target"
MIB = 1 << 20


@dataclass(frozen=True)
class Row:
    """One line of the table. `met` is None where there is no target."""

    job: str
    tripos: str
    baseline: str
    result: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    seconds: float

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def ask(self, path: str, body: object = None) -> Reply:
        """GET, or POST if there is a body: bytes as they are, anything else as JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        try:
            connection.connect()
            started = time.perf_counter()
            connection.request("GET" if data is None else "POST", path, data)
            response = connection.getresponse()
            return Reply(response.status, response.read(), time.perf_counter() - started)
        finally:
            connection.close()

    def memory(self, field: str = "VmRSS") -> int:
        """Resident bytes now, or at their peak with `VmHWM`."""
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) * 1024 for line in lines if line.startswith(field))


@contextmanager
def serve(*flags: str) -> Iterator[Server]:
    """The release binary on a free loopback port."""
    command = [str(TARGET / "release" / "tripos"), "--listen", "127.0.0.1:0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout is not None
            yield Server(process.pid, int(process.stdout.readline().rsplit(b":", 1)[1]))
        finally:
            process.terminate()


def same(what: str, ours: object, theirs: object) -> None:
    """A time means nothing unless the answers agree."""
    if ours != theirs:
        raise SystemExit(f"{what}: Tripos says {ours!r:.200}, expected {theirs!r:.200}")


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def speed_up(job: str, ours: float, baseline: str, theirs: float, target: float) -> Row:
    ratio = theirs / ours
    against = f"{baseline}, {duration(theirs)}"
    return Row(job, duration(ours), against, f"{ratio:,.1f}×", f"{target:g}×", ratio >= target)


def growth(job: str, size: int, request: Callable[[int], tuple[str, object]]) -> Row:
    """Time (best of three) and peak memory over idle, at `size` and at ten times that."""

    def measure(at: int) -> tuple[float, str]:
        path, body = request(at)
        with serve() as server:
            server.ask("/health")
            idle = server.memory()
            first = server.ask(path, body)
            same(f"{job} at {at}", first.status, 200)
            peak = server.memory("VmHWM") - idle
            seconds = min(first.seconds, *(server.ask(path, body).seconds for _ in range(2)))
        return seconds, f"{at:,}: {duration(seconds)}, {peak / MIB:.1f} MiB"

    (small, at_size), (large, at_ten_times) = measure(size), measure(10 * size)
    return Row(job, at_ten_times, at_size, f"{large / small:.1f}× the time")
