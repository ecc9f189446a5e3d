"""Turning text into word counts."""

from wekalike.filters.text.stemmers import Stemmer
from wekalike.filters.text.stopwords import StopwordsHandler
from wekalike.filters.text.tokenizers import Tokenizer

__all__ = ["Stemmer", "StopwordsHandler", "Tokenizer"]
