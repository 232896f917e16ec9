"""Markdown as HTML, with its formulas as MathML and its code in colour."""

import html
import re

import mistune
import pygments
from latex2mathml.converter import convert
from mistune.plugins.table import table_in_list, table_in_quote
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

# As in Jupyter and on GitHub, "$5 or $6" is no formula.
FORMULA = r"\$\$(?P<shown>(?s:.)+?)\$\$|\$(?P<inline>[^\s$`](?:[^$`]*?[^\s$`])?)\$(?!\d)"
# A formula on lines of its own is taken whole, or a line of it could start a list.
FORMULA_BLOCK = r"^ {0,3}\$\$(?P<block>[^$]+)\$\$[ \t]*$"


def code(source: str, language: str) -> str:
    """A block of code. One in a language that Pygments does not know is left plain."""
    try:
        coloured = pygments.highlight(
            source, get_lexer_by_name(language), HtmlFormatter(nowrap=True)
        )
    except ClassNotFound:
        coloured = html.escape(source)
    return f'<pre class="code"><code>{coloured.rstrip()}</code></pre>\n'


def _mathml(latex: str, shown: bool) -> str:
    """Formulas that stand side by side are parted, so that a narrow screen can stack them."""
    if not shown:
        return str(convert(latex))
    parts = [latex] if "\\begin" in latex else re.split(r"(?:\\qquad\s*)+", latex)
    mathml = "".join(convert(part, display="block") for part in parts if part.strip())
    return f'<span class="formula">{mathml}</span>'


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, source: str, info: str | None = None) -> str:
        language = (info or "").partition(" ")[0]
        return _mathml(source, shown=True) if language == "math" else code(source, language)


def _inline_formula(
    parser: mistune.InlineParser, found: re.Match[str], state: mistune.InlineState
) -> int:
    mathml = _mathml(found["shown"] or found["inline"], shown=bool(found["shown"]))
    state.append_token({"type": "inline_html", "raw": mathml})
    return found.end()


def _block_formula(
    parser: mistune.BlockParser, found: re.Match[str], state: mistune.BlockState
) -> int:
    state.append_token({"type": "block_html", "raw": _mathml(found["block"], shown=True)})
    return found.end() + 1


def _formulas(md: mistune.Markdown) -> None:
    md.inline.register("formula", FORMULA, _inline_formula, before="link")
    md.block.register("formula", FORMULA_BLOCK, _block_formula, before="list")


_MARKDOWN = mistune.create_markdown(
    renderer=_Renderer(escape=False),
    plugins=["table", table_in_quote, table_in_list, "strikethrough", _formulas],
)


def markdown(text: str) -> str:
    """Markdown as HTML. HTML within it is kept."""
    return str(_MARKDOWN(text))
