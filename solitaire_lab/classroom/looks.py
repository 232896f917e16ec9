"""What the classroom's widgets share: their styles."""

import anywidget

from solitaire_lab.web import assets


class Styles(anywidget.AnyWidget):
    """Nothing to see: it brings the styles of the card tables' controls."""

    _esm = "export default { render() {} };"
    _css = assets.styles("theme.css", "panel.css") + (
        ".sl-class a { color: var(--sl-focus); text-decoration: underline; }"
        ".sl-class .sl-message p { margin-bottom: 6px; font-size: 16px; }"
        ".sl-class img { width: 100%; max-width: 860px; }"
    )
