"""The engines of Snakemake and Nextflow."""
