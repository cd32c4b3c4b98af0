"""Find and read `template.yaml`."""

from pathlib import Path
from typing import Any

import yaml

TEMPLATE = "template.yaml"


def project_folder() -> Path:
    """The template with the source folders that it names: the checkout, or the copy of them in the wheel."""
    package = Path(__file__).parents[1]
    packed = package / "_project"
    return packed if packed.is_dir() else package.parents[1]


class _Loader(yaml.SafeLoader):
    """Reads short forms such as `!Ref X` as their long forms."""


def _long_form(loader: yaml.SafeLoader, name: str, node: yaml.Node) -> dict[str, Any]:
    key = name if name in ("Ref", "Condition") else f"Fn::{name}"
    if isinstance(node, yaml.SequenceNode):
        return {key: loader.construct_sequence(node, deep=True)}
    return {key: node.value}


_Loader.add_multi_constructor("!", _long_form)


def load_template() -> dict[str, Any]:
    template: dict[str, Any] = yaml.load((project_folder() / TEMPLATE).read_text(encoding="utf-8"), _Loader)
    return template
