"""The mark for what reading cannot tell."""

HOLE = "\ufffc"
"""Stands for each part of a text, word or path that cannot be known without running anything."""
