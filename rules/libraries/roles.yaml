# What a file is for, by the names on its path. Names are compared in lower case, and the first role that fits counts.

# Written by a tool or installed from elsewhere. Never analysis code, whatever uses it.
installed: >-
  (^|/)(site-packages|node_modules|__pycache__|\.ipynb_checkpoints|\.rproj\.user|\.snakemake|\.tox|\.pixi|__macosx
  |renv/(library|staging|sandbox|cellar|local|python)|packrat/(lib[^/]*|src)|rv/(library|scripts)|_extensions|waflib|\.julia|\.condapkg)/
  |(^|/)(renv/activate\.r|packrat/init\.r|\.[_#][^/]*)$
# A folder that holds one of these is an installed environment or library.
installed-markers: [pyvenv.cfg, conda-meta/history, Meta/package.rds]

roles:
  vendored: (^|/)_?(vendor|vendored|third[-_]?party|3rd[-_]?party|ado/(personal|plus|site))/
  output: (^|/)(wandb/[^/]*run-[^/]*|mlruns|\.calkit/notebooks|_site|_book|_freeze|_targets|[^/]+\.(rcheck|egg-info)|build/lib[^/]*)/
  ci: (^|/)(\.(github|gitlab|ci|circleci|buildkite|devcontainer|vscode|githooks|claude|cursor|assets|hooks))/|^ci/
  test: (^|/)(tests?|testthat|tinytest|unit_?tests)/|(^|/)conftest\.py$
  packaging: (^|/)(noxfile|versioneer|ez_setup|hatch_build|get-pip)\.py$
  environment: (^|/)_targets_packages\.r$
  web: (^|/)(site_libs|[^/]+_files/libs|_plugins)/
  docs: (^|/)(pkgdown|man-roxygen|codecheck)/
  shelved: (^|/)_?(legacy|archive|old|deprecated|scratch|notes|demos?|examples?)/

# These do not start the study, unless nothing else does. The signs are too unsure to lift a level, so they give no role.
left-over-folders: >-
  (^|/)(\.[^/]+|ci|_rslurm_[^/]+|([^/]*[-_\ ])?(old|archived?|back[-_]?ups?|unused|obsolete|deprecated|trash|drafts?|sandbox|not[-_\ ]?used)
  ([-_\ ](files?|code|scripts?|versions?|analys[ie]s|results|stuff|do|\d[^/]*))?)/
  |/([^/\d][^/]*(-master|-main|dataverse)|templates)/
# A name that starts with a number belongs to a series.
left-over-files: (debug\w*|scratch\w*|sandbox|untitled\ ?\d*|tmp|copy\ of\ .*|\D.*[-_\ ](old|back[-_]?up|copy\d*))\.\w+
# So it is with a folder below the top level that holds one of these, and is a copy of another project.
borrowed-markers: [LICENSE, LICENSE.md, LICENSE.txt, license.txt, License.txt, COPYING, PKG-INFO]

# JavaScript here belongs to a page, to its tools or to its tests.
web-scripts: >-
  (^|/)(_?static|assets|www|public|dist|build|frontend|htmlwidgets|libs|bower_components|themes?|docs?|__tests__|[^/]+_files)/
  |[.-](min|bundle|config|conf|test|spec|d)\.\w+$|(^|/)(\.|gulpfile|gruntfile)[^/]*$

# A documentation folder is a site when it has one of these. Otherwise a report in it is analysis code.
docs-folders: [docs, doc, documentation]
site-markers: [conf.py, source/conf.py, src/conf.py, make.jl, mkdocs.yml, ../mkdocs.yml, ../mkdocs.yaml, docusaurus.config.js]

# Where these hold no analysis code, their other files (a lock, say) belong to a run's output.
output-folders: [output, outputs, results, logs, runs, artifacts, checkpoints, wandb, lightning_logs]

# A submodule with one of these words on its path is taken to hold no code, unless something runs code from it.
material: (?<![a-z])(data(sets?)?|corpus|papers?|manuscripts?|overleaf|latex|tex|slides|posters?|bib(liography)?|figures)(?![a-z])
# So is an archive that cannot be opened, also with one of these.
packed-material: (?<![a-z])(raw|inputs?|outputs?|results?|images?|plots|tables|shapefiles?|weights|checkpoints|logs)(?![a-z])
# Unless its own name has one of these too.
not-material: (?<![a-z])(codes?|programs?|replication|src|lib|tools?|toolkit|utils?|scripts?|loaders?|pipelines?|analys[ie]s|prep|\w*processing)(?![a-z])

# Code inside a shell script or Makefile is a chore when its script, target or function has one of these words in its name.
chore-names: >-
  (?<![a-z])(tests?|testing|lint|format|fmt|style|docs?|help|usage|clean|distclean|install|setup|bootstrap|init|deps|dependencies
  |requirements|env|venv|environment|check|doctor|coverage|cov|release|dist|bump|version|deploy|publish|serve|site|readme|spell
  |wordcount|info|restore|snapshot|postbuild)(?![a-z])
# These packages look after a project, and compute none of its results.
chore-packages: [devtools, usethis, roxygen2, pkgdown, pkgbuild, pkgload, rcmdcheck, testthat, tinytest, covr, lintr, styler, spelling,
  remotes, pak, BiocManager, rix, tinytex, rsconnect, servr, sessioninfo, codemetar, cffr, IRkernel, pytest, setuptools_scm]
# Code that calls nothing else only looks at what is installed.
probes: >-
  (print|cat|message|paste0?|sprintf|format|as\.character|stopifnot|exit|quit|q|library|require\w*|suppress\w+|dirname|join|split
  |\w*[vV]ersion\w*|\w*[iI]nfo|show_config|(is|has)_\w+|\w*device\w*|get_include|system\.file|find\.package)

test-frameworks: [pytest, unittest, nose, absl.testing, testthat, tinytest, Test]
packaging-tools: [setuptools, distutils, skbuild]

# A script only makes the environment (or packs or publishes the project) when it calls a maker or installs, loads nothing but these tools,
# and calls nothing else but the chores.
environment:
  tools: [renv, packrat, rix, remotes, devtools, pak, BiocManager, pacman, utils, usethis, tinytex, reticulate, Pkg,
    rsconnect, roxygen2, pkgdown, here]
  makers: [rix, rix_init, ga_cachix, tar_nix_ga, setup_cachix, restore, snapshot, hydrate, init, install_tinytex, Pkg.instantiate,
    deployApp, writeManifest, document, roxygenise, roxygenize, build_site, use_r, use_package, use_build_ignore, use_mit_license]
  chores: [
    c, list, library, require, requireNamespace, paste, paste0, print, cat, message, options, getOption, Sys.setenv, Sys.getenv,
    length, rownames, installed.packages, setdiff, unique, lapply, sapply, vapply, invisible, suppressWarnings,
    suppressMessages, file.exists, dir.create, .libPaths, stop, warning, sprintf, any, all, tryCatch, try, status,
    isTRUE, isFALSE, is.null, identical, nzchar, seq_along, names, sort, intersect, rep, strrep, format, Filter, writeLines,
    dir.exists, file.path, getwd, setwd, normalizePath, packageVersion, getRversion, sessionInfo, conditionMessage, quit,
    interactive, suppressPackageStartupMessages, chooseCRANmirror, repositories, consent, isolate, use_testthat,
    activate, install, install.packages, install_github, install_version, install_deps, install_cran, pak, pkg_install,
    here, glue, ssc, net, ssc_install, net_install, net_from, net_set, github_install, which, sysdir, sysdir_set, adopath, display, clear, set,
    version, mkdir, cd, ado, log, "@__DIR__", "@pkg_str", joinpath, dirname, Pkg.resolve, Pkg.status, Pkg.develop, PackageSpec,
    Pkg.PackageSpec, Pkg.activate, Pkg.add, Pkg.precompile, Pkg.build, println,
  ]

# Paths that exist on one machine or one account. A container's own folders are left out.
machine-paths: >-
  [A-Za-z]:[\\/]+(?!Windows|Program\sFiles)[\w$][^\n]*
  | \\\\[\w.-]{3,}\\[\w$][^\n]*
  | ~[\\/](?![.])\w[^\n]*
  | /(?:home\d*|Users)/(?!(?:rstudio|jovyan|runner|vscode|mambauser|docker|app|appuser)(?:/|$))\w[^\n]*
  | /(?:Volumes|media|net|nfs\w*|gpfs\w*|lustre\w*|scratch\w*|cluster|afs|cephfs|beegfs|private/home|checkpoint)/\w[^\n]*
  | /(?:content/g?drive|kaggle/input|global/\w+)/\w[^\n]*
