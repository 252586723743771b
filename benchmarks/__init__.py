"""Measures speed and memory. docs/measurements.md has the method and the figures."""
