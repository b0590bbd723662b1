"""schemathesis, seeded and with every check on, against the served OpenAPI document."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_schemathesis_finds_nothing(start_tripos, tmp_path):
    # Random input is often a hopeless search, and a short budget says so sooner.
    _, address = start_tripos("--budget", "200ms")
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "--config-file",
        HERE / "schemathesis.toml",
    ]
    environment = {"SCHEMATHESIS_HOOKS": str(HERE / "schemathesis_hooks.py")}
    url = f"http://{address}/openapi.json"
    assert subprocess.call([*command, "run", url], cwd=tmp_path, env=environment) == 0
