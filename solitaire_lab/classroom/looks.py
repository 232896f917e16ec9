"""What the classroom's widgets share: their styles, and charts as images."""

import base64
import io
from html import escape

import anywidget
from matplotlib.figure import Figure

from solitaire_lab.web import bundle


class Styles(anywidget.AnyWidget):
    """Nothing to see: it brings the styles of the card tables' controls."""

    _esm = "export default { render() {} };"
    _css = bundle.styles("theme.css", "panel.css") + (
        ".sl-class a { color: var(--sl-focus); text-decoration: underline; }"
        ".sl-class .sl-message p { margin-bottom: 6px; font-size: 16px; }"
        ".sl-class img { width: 100%; max-width: 860px; }"
    )


def image(figure: Figure, words: str) -> str:
    """HTML that shows `figure`, with `words` as its text alternative."""
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=130)
    data = base64.b64encode(picture.getvalue()).decode()
    return f'<img alt="{escape(words)}" src="data:image/png;base64,{data}">'
