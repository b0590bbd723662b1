"""Small requests against `/health` under wrk, and the server under hostile load."""

import http.client
import os
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from urllib.parse import quote

from harness import MIB, Row, Server, duration, growth, same, serve
from positions import position

SMALL = [
    "/hanoi?disks=8",
    "/candy?candies=4,2,10",
    "/hackenbush?stalks=BRB,RR&rules=uproot&play=misere",
]
LOAD_SECONDS = 8
CONTAINER_MIB = 2048


def rate(server: Server, path: str) -> float:
    command = ["wrk", "-t1", "-c32", "-d2s", server.url + path]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    same(f"errors on {path}", re.findall("Non-2xx|Socket errors", report), [])
    return float(re.findall(r"Requests/sec:\s*([\d.]+)", report)[0])


def small_requests() -> Iterator[Row]:
    with serve() as server:
        for path in SMALL:
            pairs = [(rate(server, path), rate(server, "/health")) for _ in range(3)]
            ours, health = (median(rates) for rates in zip(*pairs, strict=True))
            cells = f"{ours:,.0f}/s", f"`/health`, {health:,.0f}/s", f"{ours / health:.2f}"
            yield Row(f"`{path}` under wrk", *cells, "0.7", ours / health >= 0.7)


def metric(server: Server, name: str) -> int:
    return int(
        re.findall(rf"^tripos_{name} (\d+)", server.ask("/metrics").body.decode(), re.MULTILINE)[0]
    )


def cpu_seconds(server: Server) -> float:
    user, system = Path(f"/proc/{server.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def latencies(server: Server, path: str) -> list[float]:
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)
    times, until = [], time.monotonic() + LOAD_SECONDS
    while time.monotonic() < until:
        started = time.perf_counter()
        connection.request("GET", path)
        response = connection.getresponse()
        response.read()
        times.append(time.perf_counter() - started)
        same(f"{path} under load", response.status, 200)
        time.sleep(0.005)
    return times


def hostile_load() -> Iterator[Row]:
    endless = "/hanoi/moves?disks=64"
    ring = "/candy/rounds?candies=" + ",".join(["0"] * 2000 + [str(10**15)])
    webs = [f"/hackenbush?edges={quote(position('mixed-web', 60, seed))}" for seed in range(8)]
    with serve() as server:
        idle = server.memory()
        with ExitStack() as clients:

            def leave_unread(path: str) -> None:
                client = clients.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                client.sendall(f"GET {path} HTTP/1.1\r\nhost: load\r\n\r\n".encode())

            for _ in range(200):
                leave_unread(endless)
            for path in [endless, ring] * 4:
                command = ["curl", "-s", "--noproxy", "*", "-m", "30", server.url + path]
                reader = subprocess.Popen(command, stdout=subprocess.DEVNULL)
                clients.enter_context(reader)
                clients.callback(reader.terminate)
            for path in webs:
                leave_unread(path)
            with ThreadPoolExecutor() as threads:
                runs = threads.map(lambda path: latencies(server, path), [*SMALL, "/health"])
                times = sorted(seconds for run in runs for seconds in run)
            same("open streams", metric(server, "streams"), 208)
            same("at least two searches run", metric(server, "searches") >= 2, True)
        time.sleep(1)
        before = cpu_seconds(server)
        time.sleep(1)
        busy = cpu_seconds(server) - before
        peak, after = server.memory("VmHWM") / MIB, server.memory() / MIB

    slow = times[len(times) * 99 // 100]
    cells = f"median {duration(median(times))}", f"{len(times):,} requests, all 200"
    yield Row("under load: small requests", *cells, f"p99 {duration(slow)}", "50 ms", slow < 0.05)
    cells = f"peak {peak:,.0f} MiB", f"idle {idle / MIB:.0f} MiB"
    fits = peak < CONTAINER_MIB and after < peak / 2
    yield Row("under load: memory", *cells, f"{after:.0f} MiB afterwards", "2 GiB, then half", fits)
    yield Row("CPU a second after the clients leave", "", "", f"{busy:.0%}", "idle", busy < 0.02)


def rows() -> Iterator[Row]:
    yield from small_requests()
    yield from hostile_load()
    line = b'{"path":"/hanoi/verify","body":{"disks":2,"moves":["AB","AC","BC"]}}\n'
    yield growth("`/batch`, lines", 10_000, lambda count: ("/batch", line * count))
