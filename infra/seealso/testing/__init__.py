"""Run the whole service on moto in a test, and play its readers. The `seealso_stack` fixture calls this."""

from seealso.testing.stack import Reader, Stack
from seealso.testing.start import running_stack

__all__ = ["Reader", "Stack", "running_stack"]
