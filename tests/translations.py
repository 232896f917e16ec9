"""The catalogue's languages, and their words."""

import re

import pytest

from solitaire_lab.web.catalogue import catalogues

each_translation = pytest.mark.parametrize("language", sorted(set(catalogues()) - {"en"}))


def forms(message):
    return message if isinstance(message, dict) else {"other": message}


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def words_of(language):
    messages = catalogues()[language].values()
    text = " ".join(text for message in messages for text in forms(message).values())
    return words(re.sub(r"\{\w+\}|<[^>]*>", " ", text))
