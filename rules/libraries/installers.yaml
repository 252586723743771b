# Programs that install packages. commands/installs/ reads a command line by this table.
#
# A program has:
#   names      what it is called; a trailing version (pip3.12) is ignored
#   valued     options that take a value, besides those named in its actions
#   lock       the lock that it looks for in the project's folder; `upward` if also in the folders above
#   project    options that name the project's folder, and `lock_option` those that name another lock
#   project_variable    names the project's folder when no option does
#   virtual    it installs into the virtual environment that is active
#   library    where it installs, from the project's folder; `library_variable` overrides it, and
#              `library_if` is a variable without which it installs elsewhere
#   usual_parts    the kinds of extra and group that it installs unasked; `with_extras`, `with_groups`,
#              `without_extras` and `without_groups` are options that name some, and `all_extras`, `all_groups`,
#              `no_dev`, `no_groups` and `no_main` are options too
#   variables  those that stand for an option
#   actions    by subcommand ("" where there is none)
# An action has:
#   operands   packages, lists, lock (a lock in place of the usual one) or command (where its options end)
#   lists, constraints, packages, upgraded, omits, into, output    options whose values are such
#   locked     it installs the project's lock; with `alone`, only when no package is named
#   upgrade, resolve, replace    true, or the options that make it so; `--option=value` for one value
#   exact      true, or the options with which it removes other packages; `inexact` are those that stop it
#   resolve_before    the major version of the program before which it always does, unless told to `keep`
#   keep       options that stop it from replacing what is installed or locked
#   unless     options with which it installs nothing, or none of what the project needs
#   exports    it writes the lock out as a list, or as archives, and installs nothing; `writes` is its usual name
#   passing    what it adds for its own command alone, as an action
#   apart      it installs a tool into an environment of its own
version: 1
# Commands that take the named packages out again.
removers: [pip uninstall, uv pip uninstall, uv remove, poetry remove, pdm remove, pipenv uninstall, pixi remove, rv remove,
           conda remove, conda uninstall, mamba remove, mamba uninstall, micromamba remove]
programs:
  - names: [pip]
    tool: pip
    ecosystem: pypi
    valued: &pip-valued
      [-i, --index-url, --extra-index-url, --index, --default-index, --index-strategy, -f, --find-links, --trusted-host,
       --timeout, --default-timeout, --retries, --cache-dir, --proxy, --cert, --src, --root, --platform, --python-version,
       --python, -p, --only-binary, --no-binary, --upgrade-strategy, --progress-bar, --root-user-action, -C, --log,
       --config-settings, --global-option, --install-option, --use-feature, --use-deprecated, --extra, --group,
       --link-mode, --exclude-newer, --torch-backend, --pip-args, --python-executable, --no-group, --only-group,
       --package, --format, --env-file, --no-install-package, --no-emit-package, --no-extra, -o, --output-file,
       --resolution, -w, --with, --with-requirements]
    virtual: true
    variables: {PIP_UPGRADE: --upgrade, PIP_UPGRADE_STRATEGY: --upgrade-strategy, PIP_FORCE_REINSTALL: --force-reinstall,
                PIP_IGNORE_INSTALLED: --ignore-installed, PIP_TARGET: --target, PIP_PREFIX: --prefix, PIP_USER: --user,
                PIP_REQUIREMENT: --requirement, PIP_CONSTRAINT: --constraint, PIP_DRY_RUN: --dry-run}
    actions:
      install: &pip-install
        operands: packages
        lists: [-r, --requirement, --requirements]
        constraints: [-c, --constraint, --constraints]
        packages: [-e, --editable]
        into: [-t, --target, --prefix]
        upgrade: [-U, --upgrade, --force-reinstall, -I, --ignore-installed]
        resolve: [--upgrade-strategy=eager]
        unless: [--dry-run, --help, -h]
      wheel: {<<: *pip-install, output: [-w, --wheel-dir], exports: true}
      download: {<<: *pip-install, output: [-d, --dest], exports: true}
  - names: [pip-sync]
    tool: pip
    ecosystem: pypi
    valued: *pip-valued
    virtual: true
    lock: requirements.txt
    actions:
      "": {operands: lock, locked: true, unless: [-n, --dry-run]}
  - names: [uv]
    tool: uv
    ecosystem: pypi
    valued: *pip-valued
    project: [--directory]
    virtual: true
    variables: {UV_SYSTEM_PYTHON: --system, UV_CONSTRAINT: --constraint}
    actions:
      pip install: *pip-install
      pip sync: {operands: lists, into: [--target, --prefix], unless: [--dry-run]}
      tool install: {operands: packages, apart: true}
  - names: [uv]
    tool: uv
    ecosystem: pypi
    valued: *pip-valued
    lock: uv.lock
    upward: true
    project: [--project, --directory]
    library: .venv
    library_variable: UV_PROJECT_ENVIRONMENT
    usual_parts: [default]
    with_extras: [--extra]
    with_groups: [--group]
    without_extras: [--no-extra]
    without_groups: [--no-group]
    all_extras: [--all-extras]
    all_groups: [--all-groups]
    no_dev: [--no-dev]
    no_groups: [--no-default-groups]
    variables: {UV_NO_DEV: --no-dev, UV_NO_DEFAULT_GROUPS: --no-default-groups, UV_RESOLUTION: --resolution,
                UV_FROZEN: --frozen, UV_LOCKED: --locked, UV_NO_SYNC: --no-sync, UV_PROJECT: --project}
    actions:
      sync: &uv-sync
        locked: true
        resolve: [-U, --upgrade, --resolution=lowest, --resolution=lowest-direct]
        keep: [--frozen, --locked]
        upgraded: [-P, --upgrade-package]
        omits: [--no-install-package]
        exact: true
        inexact: [--inexact, --no-exact]
        unless: [--dry-run, --check, --only-dev, --only-group]
      run:
        <<: *uv-sync
        exact: [--exact]
        operands: command
        passing: {packages: [-w, --with], lists: [--with-requirements]}
        unless: [--no-sync, --no-project, --script, --only-dev, --only-group]
      add: {locked: true, operands: packages, lists: [-r, --requirements], upgrade: [-U, --upgrade]}
      lock: {resolve: [-U, --upgrade], upgraded: [-P, --upgrade-package]}
      export: {locked: true, exports: true, resolve: [-U, --upgrade], output: [-o, --output-file]}
  - names: [pipx]
    tool: pipx
    ecosystem: pypi
    valued: *pip-valued
    actions:
      install: {operands: packages, apart: true}
  - names: [poetry]
    tool: poetry
    ecosystem: pypi
    valued: [-f, --format, -G, --group, --source]
    lock: poetry.lock
    upward: true
    project: [-C, --directory, -P, --project]
    library: .venv
    library_if: POETRY_VIRTUALENVS_IN_PROJECT
    usual_parts: [default, group]
    with_extras: [-E, --extras]
    with_groups: [--with, --only]
    without_groups: [--without]
    all_extras: [--all-extras]
    all_groups: [--all-groups]
    no_dev: [--no-dev]
    no_groups: [--only]
    no_main: [--only]
    actions:
      install: &install-lock {locked: true, unless: [--dry-run, --only-root, --only=dev, --only=docs, --only=test, --only=lint]}
      sync: *install-lock
      add: &add {locked: true, operands: packages}
      update: &update {operands: packages, upgrade: true, unless: [--dry-run]}
      lock: {resolve: [--regenerate], resolve_before: 2, keep: [--no-update, --check]}
      export: {<<: &export {locked: true, exports: true, output: [-o, --output]}, usual_parts: [], all_groups: [--all-groups, --dev]}
  - names: [pdm]
    tool: pdm
    ecosystem: pypi
    valued: [-f, --format, --venv]
    usual_parts: [default, group, extra]
    with_extras: [-G, --group, --with]
    with_groups: [-G, --group, --with]
    without_extras: [--without]
    without_groups: [--without]
    no_groups: [--prod, --production]
    lock: pdm.lock
    lock_option: [-L, --lockfile]
    upward: true
    project: [-p, --project]
    library: .venv
    actions:
      install: *install-lock
      sync: *install-lock
      add: *add
      update: *update
      export: *export
      lock: {resolve: true, unless: [--check, --refresh, --update-reuse, --update-reuse-installed]}
  - names: [pipenv]
    tool: pipenv
    ecosystem: pypi
    valued: [--python, -i, --index, --pypi-mirror, --extra-pip-args]
    usual_parts: []
    with_groups: [--categories]
    all_groups: [-d, --dev, --all]
    lock: Pipfile.lock
    upward: true
    library: .venv
    library_if: PIPENV_VENV_IN_PROJECT
    variables: {PIPENV_SKIP_LOCK: --skip-lock}
    actions:
      install: {locked: true, operands: packages, lists: [-r, --requirements], resolve: [--skip-lock]}
      sync: *install-lock
      update: *update
      lock: {resolve: true}
      requirements: *export
  - names: [conda, mamba, micromamba]
    tool: conda
    ecosystem: conda
    valued: [-n, --name, -c, --channel, -r, --root-prefix, --solver, --clone, --channel-priority]
    usual_parts: []
    with_groups: [--category]
    actions:
      install: &conda-install
        operands: packages
        lists: [-f, --file]
        into: [-p, --prefix]
        upgrade: [--update-all, --update-deps]
        unless: [--dry-run]
      create: *conda-install
      update: &conda-update {<<: *conda-install, upgrade: true}
      upgrade: *conda-update
  - names: [conda, mamba, micromamba]
    tool: conda
    ecosystem: conda
    valued: [-n, --name, -r, --root-prefix, --solver, -c, --channel]
    usual_parts: []
    with_groups: [--category]
    lock: environment.yml
    lock_option: [-f, --file]
    actions:
      env create: &conda-env {locked: true, into: [-p, --prefix], unless: [--dry-run]}
      env update: *conda-env
  - names: [conda-lock]
    tool: conda
    ecosystem: conda
    valued: [-n, --name, --conda, --auth, --auth-file, --log-level, -k, --kind, --platform, -f, --file]
    usual_parts: [default]
    with_groups: [-E, -e, --extras]
    no_dev: [--no-dev, --no-dev-dependencies]
    lock: conda-lock.yml
    actions:
      install: {locked: true, operands: lock, into: [-p, --prefix], unless: [--help]}
      render: {locked: true, operands: lock, valued: [-k, --kind, -p, --platform, -e, --extras, --filename-template],
               exports: true, writes: conda-linux-64.lock}
      "": {tool: conda-lock, resolve: true, unless: [--check-input-hash, --version, --help]}
  - names: [pixi]
    tool: pixi
    ecosystem: conda
    valued: [-f, --feature, -p, --platform]
    usual_parts: [default]
    with_groups: [-e, --environment]
    all_groups: [-a, --all]
    lock: pixi.lock
    upward: true
    project: [-m, --manifest-path]
    library: .pixi
    actions:
      global install: {operands: packages, apart: true}
      reinstall: *install-lock
      install: *install-lock
      shell-hook: *install-lock
      run: {locked: true, operands: command, unless: [--no-install, --as-is]}
      add: *add
      update: *update
      upgrade: *update
  - names: [spack]
    tool: spack
    ecosystem: spack
    valued: [-j, --jobs, -p, --concurrent-packages, -C, --config-scope, -c, --config, --only, --test, --log-format,
             --log-file, --use-buildcache, --with-view]
    lock: spack.lock
    project: [-e, --env, -D, --env-dir]
    project_variable: SPACK_ENV
    actions:
      install: {locked: true, operands: packages, alone: true, unless: [--fake]}
      env create: {operands: lists}
      concretize: {resolve: [-f, --force]}
  - names: [rv]
    tool: rv
    ecosystem: cran
    lock: rv.lock
    library: rv/library
    actions: {sync: *install-lock, add: *add, upgrade: *update}
  - names: [install2.r, install.r, installGithub.r, installBioc.r]
    tool: R
    ecosystem: cran
    valued: [-r, --repos, -n, --ncpus, -m, --method, -t, --type]
    actions:
      "": {operands: packages, into: [-l, --libloc], replace: true, keep: [-s, --skipinstalled]}
  - {names: [update.r], tool: R, ecosystem: cran, actions: {"": {resolve: true}}}
  - {names: [pip-review], tool: pip, ecosystem: pypi, actions: {"": {resolve: [-a, --auto]}}}
  - names: [npm, gem, cargo, tlmgr]
    tool: other
    ecosystem: other
    valued: [--prefix, --registry, --root, --repository]
    actions:
      install: {operands: packages, apart: true, unless: [-v, --version, --path]}
  - names: [apt-get, apt, aptitude]
    tool: apt
    ecosystem: system
    valued: [-o, --option, -t, --target-release, -c]
    actions:
      install: &system-install {operands: packages}
      upgrade: &system-upgrade {operands: packages, upgrade: true}
      dist-upgrade: *system-upgrade
      full-upgrade: *system-upgrade
  - names: [apk]
    tool: apk
    ecosystem: system
    valued: [-t, --virtual, -X, --repository]
    actions: {add: *system-install, upgrade: *system-upgrade}
  - names: [dnf, microdnf, yum, zypper]
    tool: dnf
    ecosystem: system
    valued: [--enablerepo, --disablerepo, --repo, --setopt, -x, --exclude]
    actions: {install: *system-install, groupinstall: *system-install, update: *system-upgrade, upgrade: *system-upgrade}

# These only fetch other packages, so their own versions change no result.
only-install: [remotes, pak, BiocManager, devtools, pip, wheel]
