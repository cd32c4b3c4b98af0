"""Limits for a child process that parses an untrusted file."""

import sys


def limit_process(seconds: int, memory: int, *, address_space: bool = False) -> None:
    """On Linux, cap this process's CPU time, which also ends an orphan, and its heap or its whole `address_space`."""
    if sys.platform == "linux":
        import resource

        space = resource.RLIMIT_AS if address_space else resource.RLIMIT_DATA
        for kind, most in ((resource.RLIMIT_CPU, seconds), (space, memory), (resource.RLIMIT_CORE, 0)):
            ceiling = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if ceiling == resource.RLIM_INFINITY else min(most, ceiling),) * 2)
