"""Time `seealso demo` from its start until an item page and its list's manifest are served.

python -m tests.benchmarks.demo_start [ARGUMENTS OF seealso demo]
"""

import re
import resource
import subprocess
import sys
import time
from pathlib import Path

import httpx


def main():
    command = [Path(sys.executable).with_name("seealso"), "demo", *sys.argv[1:]]
    started = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo, httpx.Client(trust_env=False) as http:
        try:
            ports = [re.search(r":(\d+)/", demo.stdout.readline())[1] for _ in range(3)]
            first, _, service = (f"http://127.0.0.1:{port}" for port in ports)
            item = re.search(r'href="(/items/[^"]+)"', http.get(first).text)[1]
            http.get(first + item).raise_for_status()
            papers = http.get(f"{service}/manifest.json").json()["papers"]
            elapsed = time.monotonic() - started
        finally:
            demo.terminate()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{papers:,} papers ready in {elapsed:.1f} s")
    print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1e6:.1f} GB at most")


if __name__ == "__main__":
    main()
