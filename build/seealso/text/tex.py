"""Turn the TeX found in titles and abstracts into plain text.

pylatexenc supplies the symbols. Its parser is not used, as it takes milliseconds for each abstract.
"""

import re
from functools import cache, lru_cache

# Pandoc's rule for dollars, which leaves "$5 and $10" alone.
_MATHS = re.compile(
    r"\$(?<!\\\$)(?:\$([^$]{1,500})\$\$|([^\s$][^$]{0,500}?(?<![\s\\])|[^$]{0,200}\\[^$]{1,200})\$(?!\d))"
)
_BRACKETED = re.compile(r"\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]")
_SCRIPT = re.compile(r"[_^]\{[-+\d]+\}")  # Often typed without dollars.
_ACCENT = re.compile(r"""\\(['`"^~=.]|[a-zA-Z]+(?=[ {])) ?(?:\{\\?([a-zA-Z])\}|\\([ij])\b ?|([a-zA-Z]))""")
_MACRO = re.compile(r"\\([a-zA-Z]+)\*?( ?)|\\(.)")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_UNSEEN = re.compile(r"\\(?:cite[a-z]*|ref|label|href|noopsort|[hv]space|textcolor|color|begin|end)\*?\{[^{}]*\}")
_POWER = re.compile(r"\^(?:\{([-+\d]+)\}|([-+\d]))")
_SUPERSCRIPTS = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_STYLE = re.compile(
    r"(?:text|math)[a-z]{0,6}|emph|em|it|bf|rm|sc|sf|sl|tt|cal|Bbb|left|right|[bB]igg?[lr]?|[mh]box|url"
)
_LETTERS = frozenset(("ss", "o", "O", "l", "L", "aa", "AA", "ae", "AE", "oe", "OE", "i"))
_ESCAPES = {**dict.fromkeys(",;: \\", " "), **dict.fromkeys("!/-", ""), "{": "\ue000", "}": "\ue001", "_": "\ue002"}
# Escaped marks wait in private-use characters until the grouping braces are gone.
_MARKS = (
    *(("{", ""), ("}", ""), ("\ue000", "{"), ("\ue001", "}"), ("\ue002", "_")),
    *(("``", "“"), ("''", "”"), ("---", "—"), ("--", "–")),
)
_TIE = re.compile(r"~(?<=[\w.,]~)(?=\w)")
_SUBSCRIPT = re.compile(r"_(?=\{?\d)")


def without_tex(text: str, *, certain: bool = False) -> str:
    """Turn TeX into plain text. Unless it is `certain` to be TeX, what could be a price or a path is left."""
    plain = _MATHS.sub(_maths, text) if "$" in text else text
    if "{" in plain:
        plain = _SCRIPT.sub(lambda found: _formula(found[0]), plain)
    if "\\" in plain:
        plain = _commands(_BRACKETED.sub(_maths, plain), certain)
    if plain == text and not certain:
        return text
    for mark, meaning in _MARKS:
        plain = plain.replace(mark, meaning)
    return _TIE.sub(" ", plain)


def _maths(found: re.Match[str]) -> str:
    return _formula(found[1] or found[2])


@lru_cache(maxsize=4096)
def _formula(tex: str) -> str:
    formula = _commands(tex, certain=True) if "\\" in tex else tex
    formula = _POWER.sub(lambda power: (power[1] or power[2]).translate(_SUPERSCRIPTS), formula)
    return _SUBSCRIPT.sub("", formula)


def _commands(text: str, certain: bool) -> str:
    symbols, accents = _tables()

    def accent(found: re.Match[str]) -> str:
        return (found[2] or found[3] or found[4]) + accents[found[1]] if found[1] in accents else found[0]

    def macro(found: re.Match[str]) -> str:
        name, space, escaped = found.groups()
        if escaped:
            return _ESCAPES.get(escaped, escaped)
        if symbols.get(name):
            # The space after \ss or \o only ends the command; after a symbol, writers mean it.
            return symbols[name] + ("" if name in _LETTERS else space)
        if name in symbols or _STYLE.fullmatch(name) or found.string.startswith("{", found.end(1)):
            return ""
        return name + space if certain else found[0]

    return _MACRO.sub(macro, _ACCENT.sub(accent, _FRACTION.sub(r"\1/\2", _UNSEEN.sub("", text))))


@cache
def _tables() -> tuple[dict[str, str], dict[str, str]]:
    from pylatexenc.latex2text import get_default_latex_context_db

    symbols = {
        spec.macroname: spec.simplify_repl
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(spec.simplify_repl, str) and "%" not in spec.simplify_repl
    }
    marks = "\u0301\u0300\u0308\u0302\u0303\u0304\u0307\u0327\u030b\u0328\u0323\u030a\u0306\u030c"
    return {**symbols, "sqrt": "√", "TeX": "TeX", "LaTeX": "LaTeX"}, dict(zip("'`\"^~=.cHkdruv", marks, strict=True))
