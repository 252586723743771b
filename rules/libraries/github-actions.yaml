# What published GitHub actions do, as far as it bears on a grade. Names are in lower case and have no version.
# An action that is not here is reported as one that cannot be followed.
version: 1

# Each action as the shell lines that it stands for, with its inputs in `${{ }}`.
#   defaults  the inputs' values when none is given
#   folder    where the lines start
#   script    the input that holds the user's own commands, so that findings point at its lines
# Besides GitHub's functions there are quote(x), one shell word; words(x), the text on one line;
# and flags(flag, list, separators), the flag before each item.
actions:
  # Checking out again throws away whatever the job has written.
  actions/checkout:
    defaults: {path: .}
    folder: ${{ inputs.path }}
    run: [git checkout -f -- .]
  actions/download-artifact: &download
    defaults: {path: .}
    run: ["cp -r /tmp/runner/artifact/. ${{ quote(inputs.path) }}"]
  dawidd6/action-download-artifact: *download
  actions/cache: &cache
    run: ["true ${{ flags('&& cp -r /tmp/runner/cache/.', inputs.path) }}"]
  actions/cache/restore: *cache
  stefanzweifel/git-auto-commit-action: &commit
    run: [git commit -a -m update]
  endbug/add-and-commit: *commit
  peter-evans/create-pull-request: *commit

  docker/build-push-action:
    defaults: {context: .}
    run:
      - >-
        docker build ${{ flags('-f', inputs.file) }} ${{ flags('-t', inputs.tags, ',') }}
        ${{ flags('--target', inputs.target) }} ${{ flags('--build-arg', inputs.build-args) }}
        ${{ flags('--platform', inputs.platforms) }} ${{ inputs.push == 'true' && '--push' || '' }}
        ${{ quote(inputs.context) }}
  redhat-actions/buildah-build:
    defaults: {context: ., tags: latest}
    run:
      - >-
        docker build ${{ flags('-f', inputs.containerfiles || inputs.dockerfiles) }}
        ${{ flags('-t', format('{0}:{1}', inputs.image, inputs.tags)) }}
        ${{ flags('--build-arg', inputs.build-args) }} ${{ quote(inputs.context) }}
  elgohr/publish-docker-github-action:
    defaults: {context: .}
    folder: ${{ inputs.workdir }}
    run: ["docker build ${{ flags('-f', inputs.dockerfile) }} -t ${{ quote(inputs.name) }} ${{ quote(inputs.context) }}"]
  addnab/docker-run-action: &docker-run
    defaults: {shell: sh}
    script: run
    run:
      - >-
        docker run ${{ words(inputs.options) }} --entrypoint ${{ quote(inputs.shell) }} ${{ quote(inputs.image) }}
        -c ${{ quote(inputs.run) }}
  maus007/docker-run-action-fork: *docker-run
  devcontainers/ci:
    defaults: {subfolder: .}
    script: runCmd
    run:
      - devcontainer up --workspace-folder ${{ quote(inputs.subfolder) }}
      - >-
        ${{ inputs.runcmd && format('devcontainer exec --workspace-folder {0} bash -c {1}',
        quote(inputs.subfolder), quote(inputs.runcmd)) }}

  r-lib/actions/setup-renv:
    folder: ${{ inputs.working-directory }}
    run: ["Rscript -e 'renv::restore()'"]
  r-lib/actions/setup-r-dependencies:
    folder: ${{ inputs.working-directory }}
    run: ["Rscript -e 'pak::local_install_deps()'"]
  r-lib/actions/check-r-package:
    defaults: {error-on: '"warning"'}
    folder: ${{ inputs.working-directory }}
    run: ["Rscript -e ${{ quote(format('rcmdcheck::rcmdcheck(error_on = {0})', inputs.error-on)) }}"]
  quarto-dev/quarto-actions/render:
    run: ["quarto render ${{ flags('', inputs.path) }} ${{ flags('--to', inputs.to) }}"]
  quarto-dev/quarto-actions/publish:
    run: ["${{ inputs.render != 'false' && format('quarto render {0}', flags('', inputs.path)) || '' }}"]

  conda-incubator/setup-miniconda:
    run: ["${{ flags('conda env update --file', inputs.environment-file) }}"]
  mamba-org/setup-micromamba: &micromamba
    run: ["${{ inputs.environment-file && format('micromamba create --file {0} {1}', quote(inputs.environment-file), words(inputs.create-args)) || '' }}"]
  mamba-org/provision-with-micromamba: *micromamba
  nicknovitski/nix-develop:
    run: ["nix print-dev-env ${{ words(inputs.arguments) }} >> $GITHUB_ENV"]
  prefix-dev/setup-pixi:
    folder: ${{ inputs.working-directory }}
    run: ["${{ inputs.run-install != 'false' && format('pixi install {0}', flags('--manifest-path', inputs.manifest-path)) || '' }}"]
  julia-actions/julia-buildpkg:
    defaults: {project: "@."}
    run: ["julia --project=${{ quote(inputs.project) }} -e 'using Pkg; Pkg.instantiate()'"]
  julia-actions/julia-runtest:
    defaults: {project: "@."}
    run: ["julia --project=${{ quote(inputs.project) }} -e 'using Pkg; Pkg.test()'"]
  snakemake/snakemake-github-action:
    defaults: {directory: .test, snakefile: Snakefile}
    run: ["snakemake --directory ${{ quote(inputs.directory) }} --snakefile ${{ quote(inputs.snakefile) }} ${{ words(inputs.args) }}"]

# Actions that neither run the analysis nor change the files of the checkout.
inert:
  - "*/setup-*"
  - "*/*-setup"
  - "*/setup"
  - "*/install-*"
  - "*/*-installer-action"
  - 1password/*
  - abatilo/actions-poetry
  - "*/super-linter*"
  - actions/add-to-project
  - actions/attest*
  - actions/cache/save
  - actions/configure-pages
  - actions/create-*
  - actions/dependency-review-action
  - actions/deploy-pages
  - actions/first-interaction
  - actions/jekyll-build-pages
  - actions/labeler
  - actions/stale
  - actions/upload-*
  - astral-sh/ruff-action
  - aws-actions/*
  - awalsh128/cache-apt-pkgs-action
  - cachix/*
  - citation-file-format/*
  - codecov/*
  - coverallsapp/*
  - determinatesystems/*
  - docker/login-action
  - docker/metadata-action
  - dorny/paths-filter
  - dtolnay/rust-toolchain
  - easimon/maximize-build-space
  - github/codeql-action/*
  - google-github-actions/auth
  - jamesives/github-pages-deploy-action
  - jlumbroso/free-disk-space
  - julia-actions/cache
  - julia-actions/julia-processcoverage
  - juliaregistries/tagbot
  - lycheeverse/lychee-action
  - ncipollo/release-action
  - nwtgck/actions-netlify
  - ossf/scorecard-action
  - peaceiris/actions-*
  - pre-commit/action
  - psf/black
  - pypa/gh-action-pypi-publish
  - release-drafter/*
  - sigstore/*
  - softprops/action-gh-release
  - step-security/harden-runner
  - tj-actions/changed-files
  - webfactory/ssh-agent
  - "*/reprolint"

# Shells that an action provides, and that stop at the first failure.
shells: [micromamba-shell]
