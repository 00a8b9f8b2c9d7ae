"""Turning what a player types in their language into the English words that the readers know."""

import re
import unicodedata
from collections.abc import Mapping

from rules.cards import tidy

Vocabulary = Mapping[str, str]
"""Maps an English word to its translations, separated by commas. The key "" lists words to drop."""


def folded(text: str) -> str:
    """Return typed text in lower case and without accents, so that it reads the same with them or without."""
    letters = unicodedata.normalize("NFD", tidy(text).casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def in_english(text: str, vocabulary: Vocabulary) -> str:
    """Replace each word or phrase of the vocabulary, the longest first. Whatever else was typed stays."""
    meanings = {
        phrase: english
        for english, phrases in vocabulary.items()
        for phrase in map(str.strip, folded(phrases).split(","))
        if phrase
    }
    phrases = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    text = " ".join(folded(text).split())
    return re.sub(rf"(?<![^\W\d])(?:{phrases})(?![^\W\d])", lambda found: f" {meanings[found[0]]} ", text)
