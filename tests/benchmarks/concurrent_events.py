"""Send events at once through failing storage, and check that none that was acknowledged is lost or doubled.

python -m tests.benchmarks.concurrent_events [EVENTS]
"""

import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from seealso.local.stack import LocalStack
from tests.support.consortium import build_consortium
from tests.support.service import ORIGINS, SITES, World
from tests.support.stress import stress


def main(count=10_000):
    with TemporaryDirectory() as folder, LocalStack() as stack:
        logging.disable(logging.ERROR)  # Every injected fault would log a line.
        out = build_consortium(Path(folder), ORIGINS, SITES)
        stack.publish(out)
        audit = stress(World(stack, out), int(count), instances=32)
    print(audit)
    sys.exit(bool(audit.lost or audit.doubled or audit.wrong_histories))


if __name__ == "__main__":
    main(*sys.argv[1:])
