# What is known of public container images. Patterns are globs over the name without its host, tag and digest.
version: 1

# General images, which hold no study's lock. `languages` are the runtimes that they bring, and `version` finds
# the first one's version in the tag.
stock:
  - {names: [library/python, devcontainers/python, vscode/devcontainers/python], languages: [python], version: '^(?:\d-)?(\d\.\d+(?:\.\d+)?)'}
  - {names: [jupyter/datascience-notebook], languages: [python, r, julia], version: 'python-?(\d\.\d+(?:\.\d+)?)'}
  - {names: [jupyter/r-notebook, jupyter/all-spark-notebook], languages: [python, r]}
  - {names: [jupyter/julia-notebook], languages: [python, julia]}
  - {names: [astral-sh/uv, astral/uv, jupyter/*-notebook], languages: [python], version: 'python-?(\d\.\d+(?:\.\d+)?)'}
  - {names: [library/pypy, pytorch/*, tensorflow/*, nvidia/pytorch, nvidia/tensorflow], languages: [python]}
  - {names: [rocker/binder, rocker/cuda, rocker/ml, rocker/ml-verse], languages: [r, python], version: '^(\d\.\d+(?:\.\d+)?)'}
  - {names: [rocker/r2u, rocker/r-ubuntu, rocker/r-bspm, bioconductor/*], languages: [r]}
  - {names: [rocker/*, rocker-org/*, library/r-base, rstudio/r-base, posit/r-base, rhub/r-minimal], languages: [r], version: '^(\d\.\d+(?:\.\d+)?)'}
  - {names: [library/julia], languages: [julia], version: '^(\d\.\d+(?:\.\d+)?)'}
  - {names: [dataeditors/stata*], languages: [stata]}
  - {names: [continuumio/*, condaforge/*, conda/*, devcontainers/anaconda, devcontainers/miniconda], languages: [python]}
  - {names: [devcontainers/universal, library/buildpack-deps], languages: [python]}
  - names: [library/ubuntu, library/debian, library/alpine, library/fedora, library/centos, library/rockylinux,
            library/almalinux, library/amazonlinux, library/archlinux, library/busybox, nvidia/cuda, mambaorg/*,
            prefix-dev/pixi, spack/*, devcontainers/base, nixos/nix]
    languages: []
  # Databases, web servers, typesetters and linters.
  - names: [library/*, bitnami/*, postgis/*, minio/*, grafana/*, prom/*, elasticsearch/*, mlflow/*, jekyll/*, pandoc/*,
            texlive/*, hadolint/*, koalaman/*, rhysd/*, aquasec/*, openjournals/*, squidfunk/*, sphinxdoc/*, selenium/*,
            kaniko-project/*, buildah/*, podman/*, moby/buildkit]
    languages: []

# R with no packages beyond its own.
bare-r: [rocker/r-ver, library/r-base]

# Images whose Python is not the distribution's, as patterns for the whole name.
own-python: ['(^|/)python[:@]', 'continuumio/|condaforge/|jupyter/|mambaorg/']
# What `python3` is in a distribution, by a pattern for the name with its tag.
default-python:
  'ubuntu:?(18\.04|bionic)': "3.6"
  'ubuntu:?(20\.04|focal)': "3.8"
  'ubuntu:?(22\.04|jammy)': "3.10"
  'ubuntu:?(24\.04|noble)': "3.12"
  'debian:10|buster': "3.7"
  'debian:11|bullseye': "3.9"
  'debian:12|bookworm': "3.11"
  'debian:13|trixie': "3.13"

# Images that start in the home folder of a user of their own, whom NB_USER names. Where that depends on the
# release, it is the one whose folder the recipe names, or else the first.
own-user: {jupyter/*-notebook: [jovyan], rocker/binder: [rstudio, jovyan]}
# Images whose steps run as root until a recipe names another user.
as-root: library/|rocker/(r-ver|rstudio|tidyverse|verse|geospatial)$
# Images that come without git, as a pattern for the whole name.
without-git: '(^|/)(python:[^@]*(slim|alpine)|(r-ver|r-base|julia|ubuntu|debian|alpine)[:@])'
# A recipe on one of these is for something else, unless it adds the analysis's language.
servers: [library/nginx, nginxinc/*, library/httpd, library/caddy, library/traefik, library/postgres, postgis/*, library/mysql,
          library/mariadb, library/mongo, library/redis]

# What brings a runtime to an image that has none: a system or conda package, or a tool that needs or fetches it,
# or a step that names its `installer`.
runtimes:
  python: {packages: '^python[\d.]*(-pip|-dev|-devel|-venv|-full)?$', tools: [pip, uv, poetry, pdm, pipenv, spack], installer: 'install_(python|pyenv|jupyter)|Python-\d'}
  r: {packages: '^(r-base(-core|-dev)?|r-recommended|r-cran-.+|R(-core|-devel)?)$', tools: [R, renv, packrat, rv, spack], installer: 'install_R_|\bR-\d|r-\d[\d.]*_|^rig$'}
  julia: {packages: '^julia$', tools: [], installer: 'julia(lang|up|-\d)|install_julia'}
  matlab: {packages: '^(octave|matlab)', tools: []}
  stata: {packages: '^stata', tools: [], installer: '(?i)stata'}
  sas: {packages: '^sas$', tools: []}

# Variables whose folders a language searches before its own packages.
searched-first: {python: [PYTHONPATH], r: [R_LIBS, R_LIBS_USER], julia: [JULIA_LOAD_PATH, JULIA_DEPOT_PATH]}

# Installing one of these by name is how a lock comes to be installed at all.
lock_tools: [pip, setuptools, wheel, uv, poetry, poetry-core, poetry-plugin-export, pdm, pipenv, pip-tools, virtualenv,
             conda, mamba, micromamba, pixi, conda-pack, conda-lock, conda-libmamba-solver, renv, packrat, remotes, pak, biocmanager]

# What runs an analysis without naming its files.
runners:
  programs: [snakemake, nextflow, dvc, kedro, papermill, quarto, doit, luigi, ploomber]
  functions: [tar_make, tar_make_future, tar_make_clustermq, r_make, render, render_book, render_site, quarto_render, knit, wflow_build]

# Programs with which a person works by hand.
editors: [jupyter, jupyter-lab, jupyter-notebook, start-notebook.sh, start-notebook.py, rserver, init, code-server, sleep, tail]
