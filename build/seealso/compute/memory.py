"""Return freed memory to the system."""

import ctypes
import gc
import sys


def give_back_memory() -> None:
    """Large arrays never reuse the gaps that millions of small objects leave, and glibc keeps those unless asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
