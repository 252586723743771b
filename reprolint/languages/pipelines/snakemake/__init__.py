"""Snakemake."""
