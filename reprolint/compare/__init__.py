"""Outputs against a baseline."""
