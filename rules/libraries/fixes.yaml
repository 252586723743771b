# What `reprolint fix` knows of Python's releases, and how each kind of lock is restored in an image.
version: 1

# The day on which each came out, newest first.
python-releases:
  "3.14": "2025-10-07"
  "3.13": "2024-10-07"
  "3.12": "2023-10-02"
  "3.11": "2022-10-24"
  "3.10": "2021-10-04"
  "3.9": "2020-10-05"
  "3.8": "2019-10-14"
  "3.7": "2018-06-27"

# The same for R. A dated snapshot holds packages for the R of its day.
r-releases:
  "4.5": "2025-04-11"
  "4.4": "2024-04-24"
  "4.3": "2023-04-21"
  "4.2": "2022-04-22"
  "4.1": "2021-05-18"
  "4.0": "2020-04-24"
  "3.6.3": "2019-04-26"
  "3.5.3": "2018-04-23"
  "3.4.4": "2017-04-21"

# The image for a language, tagged with the version of the runtime. The full Python image has make and a compiler.
images: {python: python, r: rocker/r-ver, julia: julia}

# By the lock's writer, or else its tool. `files` are copied beside the lock, where the repository has them.
# Each step runs in /opt/lock and installs outside /study, where the repository is mounted. LOCK is the lock's path.
restores:
  pip:
    steps: ["RUN pip install --no-cache-dir -r LOCK"]
  pylock:
    steps:
      - RUN pip install --no-cache-dir uv
      - &venv RUN python -m venv /opt/env
      - &activate ENV VIRTUAL_ENV=/opt/env PATH=/opt/env/bin:$PATH
      - RUN uv pip install --no-cache -r LOCK
  uv:
    files: [pyproject.toml]
    steps:
      - RUN pip install --no-cache-dir uv
      - ENV UV_PROJECT_ENVIRONMENT=/opt/env UV_PYTHON_DOWNLOADS=never
      - RUN uv sync --frozen --no-install-project --no-cache
      - *activate
  poetry:
    files: [pyproject.toml]
    steps: [RUN pip install --no-cache-dir poetry, *venv, *activate, RUN poetry install --no-root --no-interaction]
  pdm:
    files: [pyproject.toml]
    steps:
      # The extra holds PDM's own dependencies at the versions that it was released with. Newer ones can break it.
      - RUN pip install --no-cache-dir "pdm[locked]"
      - RUN pdm sync --no-self --lockfile LOCK
      - ENV VIRTUAL_ENV=/opt/lock/.venv PATH=/opt/lock/.venv/bin:$PATH
  pipenv:
    files: [Pipfile]
    steps: [RUN pip install --no-cache-dir pipenv, *venv, *activate, RUN pipenv sync]
  renv:
    steps:
      # A project's .Rprofile would otherwise switch to an empty library in the mounted folder.
      - ENV R_LIBS=/opt/env RENV_CONFIG_AUTOLOADER_ENABLED=FALSE RENV_ACTIVATE_PROJECT=FALSE RENV_CONFIG_CACHE_ENABLED=FALSE
      - RUN Rscript -e 'if (!requireNamespace("renv", quietly = TRUE)) install.packages("renv")'
      - RUN mkdir -p /opt/env && Rscript -e 'renv::restore(lockfile = "LOCK", library = "/opt/env", prompt = FALSE)'
  # Code that names a date installs its own packages. Only a script that does nothing else is run in the build.
  groundhog: {steps: [RUN Rscript -e 'install.packages("groundhog")'], script: RUN Rscript LOCK}
  cran-snapshot: {steps: [], script: RUN Rscript LOCK}
  conda:
    image: &conda condaforge/miniforge3:latest
    steps: [RUN conda env create --prefix /opt/env --file LOCK, &prefix "ENV CONDA_PREFIX=/opt/env PATH=/opt/env/bin:$PATH"]
  conda list: &conda-list
    image: *conda
    steps: [RUN conda create --yes --prefix /opt/env --file LOCK, *prefix]
  conda explicit: *conda-list
  conda-lock explicit: *conda-list
  conda-lock:
    image: *conda
    steps: [RUN conda install --yes conda-lock, RUN conda-lock install --prefix /opt/env LOCK, *prefix]
  pixi:
    image: ghcr.io/prefix-dev/pixi:latest
    files: [pixi.toml, pyproject.toml]
    steps:
      - RUN pixi install --frozen
      - ENV CONDA_PREFIX=/opt/lock/.pixi/envs/default PATH=/opt/lock/.pixi/envs/default/bin:$PATH
  Pkg:
    files: [Project.toml, JuliaProject.toml]
    steps:
      # The last colon keeps the depot that comes with Julia, which holds its compiled standard library.
      - "ENV JULIA_PROJECT=/opt/lock JULIA_DEPOT_PATH=/opt/julia:"
      - RUN julia -e 'using Pkg; Pkg.instantiate()'

# Debian's packages that an R package is built against, for locks that do not record its SystemRequirements.
r-system-libraries:
  curl: libcurl4-openssl-dev
  gert: libgit2-dev
  httpuv: zlib1g-dev
  igraph: libglpk-dev libxml2-dev
  magick: libmagick++-dev
  ncdf4: libnetcdf-dev
  nloptr: cmake
  openssl: libssl-dev
  ragg: libfreetype6-dev libjpeg-dev libpng-dev libtiff-dev libwebp-dev
  sf: &spatial libgdal-dev libgeos-dev libproj-dev libsqlite3-dev
  stringi: libicu-dev
  systemfonts: libfontconfig1-dev libfreetype6-dev
  terra: *spatial
  textshaping: libfreetype6-dev libfribidi-dev libharfbuzz-dev
  units: libudunits2-dev
  xml2: libxml2-dev

only-for-windows: [pywin32, pypiwin32, pywinpty, wincertstore, windows-curses, tensorflow-intel]
builds-of-anaconda: =(main$|h5eee18b_|h06a4308_|pyhd3eb1b0_)

# What to do where there is no recipe.
by-hand:
  packrat: Convert the project with `renv::migrate()`, commit renv.lock, and run `reprolint fix` again.
  rv: Add one that starts from an image of R named by digest, installs rv and runs `rv sync`.

# What an image is better without: history, local libraries and secrets.
dockerignore: [.git, .env, .Renviron, .venv, venv, .pixi, renv/library, "**/__pycache__", "**/.ipynb_checkpoints"]

# Outputs that hold numbers as text. Figures and binary files differ from one machine to the next.
comparable: [.csv, .tsv, .tab, .txt, .json, .geojson, .tex, .md, .dat, .out, .yaml, .yml]
output-folders: '(?:.+/)?(?:results?|out(?:puts?)?|tables)/.+'
