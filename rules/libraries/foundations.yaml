# Packages that others are built upon, as names apart by spaces. Model-written; see docs/architecture.md.
# What needs one of these in all its known versions is taken to need it in much older and newer ones too.
schema_version: 1

packages: >-
  anndata astropy geopandas ipython jax matplotlib networkx numba numpy pandas python-dateutil scikit-learn scipy
  shapely torch xarray
  Biobase BiocGenerics ggplot2 Rcpp
