"""The sentences of every screen, from messages/. frontend/speaker.js reads them in a browser."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel import Locale, lists, numbers

from solitaire_lab._common import checks

ENGLISH = "en"

Catalogue = dict[str, str | dict[str, str]]  # a message, or its plural forms


@cache
def catalogues() -> dict[str, Catalogue]:
    """Each language's messages. A file's name starts with its language, as in es.json."""
    found: dict[str, Catalogue] = {}
    for path in sorted((Path(__file__).parent / "messages").glob("*.json")):
        found.setdefault(path.name.split(".")[0], {}).update(json.loads(path.read_bytes()))
    return found


class Speaker:
    """Says messages in one language. What it returns is plain text, to be escaped in a page."""

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = checks.one_of("language", language, tuple(catalogues()))
        self._messages = catalogues()[ENGLISH] | catalogues()[language]
        self._locale = Locale.parse(self._messages["locale"], sep="-")  # type: ignore[arg-type]

    def __call__(self, key: str, /, **facts: str | float) -> str:
        """The message with its {places} filled. The fact `count` chooses among plural forms."""
        message = self._messages[key]
        if isinstance(message, dict):
            message = message.get(self._locale.plural_form(float(facts["count"])), message["other"])
        texts = {name: x if isinstance(x, str) else self.number(x) for name, x in facts.items()}
        return message.format_map(texts)

    def number(self, number: float) -> str:
        """With the language's separators."""
        return numbers.format_decimal(number, locale=self._locale, decimal_quantization=False)

    def listed(self, items: Iterable[str], conjunction: str = "and") -> str:
        """As in "a, b and c", or with "or"."""
        style = "or" if conjunction == "or" else "standard"
        return lists.format_list(list(items), style, self._locale)  # type: ignore[arg-type]
