"""Segmenting a whole match at once."""
