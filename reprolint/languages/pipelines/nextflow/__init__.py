"""Nextflow."""
