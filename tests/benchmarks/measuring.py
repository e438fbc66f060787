"""What the benchmarks share. They read /proc, so they need Linux."""

import json
import platform
import re
import subprocess
from pathlib import Path

from tests.support.programs import require

SERVER_CORE = ("taskset", "-c", "0")
LOAD_CORE = ("taskset", "-c", "1")


def memory_mb(pid, field="VmRSS"):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def hardware():
    name = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{name[1] if name else platform.machine()}, Python {platform.python_version()}"


def write_load(file, requests):
    """Put requests in the form that load.lua reads, and return their path."""
    file.write_text("".join(json.dumps(body, separators=(",", ":")) + "\n" for _, body in requests))
    return requests[0][0]


def wrk(url, path, file, feats, seconds):
    """Requests a second and p99 in ms. A wrong answer stops the benchmark."""
    connections = 32 if feats <= 1 else 8
    command = [*LOAD_CORE, require("wrk"), "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-s", Path(__file__).with_name("load.lua"), url, "--", path, file, str(feats)]
    figures = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1])
    assert figures["failed"] == 0, f"{figures['failed']} wrong answers from {url}{path}"
    return figures["rate"], figures["p99"]
