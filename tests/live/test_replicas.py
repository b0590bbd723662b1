"""Real nginx, from deploy/nginx.conf, in front of two replicas."""

import http.client
import itertools
import json
import socket
import subprocess
import time
import urllib.request

import pytest
from conftest import ROOT

OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def cluster(start_tripos, tmp_path):
    """nginx's URL and the replicas. Only the addresses differ from the committed configuration."""
    replicas = [start_tripos("--budget", "1h") for _ in range(2)]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    configuration = (ROOT / "deploy" / "nginx.conf").read_text()
    for committed, local in [
        ("server replica:8080;", " ".join(f"server {address};" for _, address in replicas)),
        ("listen 8081;", f"listen 127.0.0.1:{port};"),
    ]:
        assert committed in configuration
        configuration = configuration.replace(committed, local)
    (tmp_path / "nginx.conf").write_text(configuration)
    with subprocess.Popen(["nginx", "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            for _ in range(200):
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}", replicas
        finally:
            nginx.terminate()


def test_a_line_arrives_while_the_next_is_still_being_computed(cluster):
    url, _ = cluster
    ring = {"candies": [10**15] + [0] * 100_000, "every": 10**12, "with_states": False}
    with OPENER.open(f"{url}/candy/rounds", json.dumps(ring).encode(), timeout=20) as stream:
        assert json.loads(stream.readline())["type"] == "start"
        assert json.loads(stream.readline())["round"] == 0


def test_a_60_mb_transcript_gets_through(cluster):
    url, _ = cluster
    transcript = OPENER.open(f"{url}/hanoi/moves?disks=20").read().replace(b"\n", b"\r\n")
    assert len(transcript) > 60_000_000
    verdict = json.load(OPENER.open(f"{url}/hanoi/verify/text?disks=20", transcript))
    assert (verdict["optimal"], verdict["applied"]) == (True, 2**20 - 1)


def whole_lines(stream):
    try:
        yield from (line for line in stream if line.endswith(b"\n"))
    except (http.client.IncompleteRead, ConnectionResetError):
        return


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_stream_resumes_by_offset_when_its_replica_stops(cluster, stop):
    url, replicas = cluster
    path = f"{url}/hanoi/moves?disks=20"
    with OPENER.open(path) as stream:
        lines = whole_lines(stream)
        first = list(itertools.islice(lines, 1000))
        (serving,) = (
            process
            for process, address in replicas
            if b"tripos_streams 1" in OPENER.open(f"http://{address}/metrics").read()
        )
        getattr(serving, stop)()
        first += lines
    if stop == "terminate":
        assert json.loads(first.pop())["problem"]["code"] == "shutting_down"
        assert serving.wait() == 0
    moves = first[1:]
    assert len(moves) < 2**20 - 1

    _, *rest, end = OPENER.open(f"{path}&offset={len(moves)}").readlines()
    assert json.loads(end)["complete"]
    assert moves + rest == OPENER.open(path).readlines()[1:-1]
