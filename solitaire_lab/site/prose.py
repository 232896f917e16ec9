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


def code(source: str, language: str) -> str:
    """A block of code. One in a language that Pygments does not know is left plain."""
    try:
        coloured = pygments.highlight(
            source, get_lexer_by_name(language), HtmlFormatter(nowrap=True)
        )
    except ClassNotFound:
        coloured = html.escape(source)
    return f'<pre class="code"><code>{coloured.rstrip()}</code></pre>\n'


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, source: str, info: str | None = None) -> str:
        language = (info or "").partition(" ")[0]
        return self.block_math(source) if language == "math" else code(source, language)

    def inline_math(self, latex: str) -> str:
        return str(convert(latex))

    def block_math(self, latex: str) -> str:
        """Formulas that stand side by side are parted, so that a narrow screen can stack them."""
        parts = [latex] if "\\begin" in latex else re.split(r"(?:\\qquad\s*)+", latex)
        mathml = "".join(convert(part, display="block") for part in parts if part.strip())
        return f'<span class="formula">{mathml}</span>'


_MARKDOWN = mistune.create_markdown(
    renderer=_Renderer(escape=False),
    plugins=["table", table_in_quote, table_in_list, "strikethrough", "math"],
)


def markdown(text: str) -> str:
    """Markdown as HTML. HTML within it is kept."""
    return str(_MARKDOWN(text))
