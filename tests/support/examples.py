"""The Python examples in the manual."""

import re
from pathlib import Path


def examples_in(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return "\n\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
