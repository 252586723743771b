# What loads and installs packages in R. docs/architecture.md describes the format.
version: 1
mirrors:
  - pattern: '(?:packagemanager\.(?:posit\.co|rstudio\.com)|p3m\.dev)/(?:[\w.-]+/)+<date>'
  - pattern: '(?:mran|cran)\.(?:microsoft|revolutionanalytics)\.com/snapshot/<date>'
    closed: &mran https://mran.microsoft.com
calls:
  - &library
    does: load-package
    parameters: package help pos lib.loc character.only
    package: package
    lazy: 0 **
    as-text: character.only
    attaches: true
    must-be-named: true
    names: library
  - {<<: *library, parameters: package lib.loc quietly warn.conflicts character.only, probe: in-tests, names: require}
  - {does: load-package, package: 0 package ns, names: {"base::": loadNamespace asNamespace getExportedValue}}
  - {does: load-package, package: 0 package ns, attaches: true, names: {"base::": attachNamespace use}}
  - {does: load-package, package: 0 package pkg, probe: always, names: requireNamespace is_installed loadable}
  - {does: load-package, package: 0 pkg, names: check_installed}
  - {does: load-package, package: 1 ns, names: getFromNamespace}
  - {does: load-package, package: package, names: data}
  - {does: load-package, package: package, use: conditional, probe: in-tests, names: system.file}
  - {does: load-package, package: 0 package, use: conditional, names: citation}
  - &dots {does: load-package, package: 0* char, attaches: true, must-be-named: true, names: p_load_gh p_load_current_gh}
  - {<<: *dots, lazy: 0*, as-text: character.only, names: p_load}
  - {<<: *dots, lazy: 0*, unless-assigned: true, names: shelf}
  - {<<: *dots, names: libraries pkg_attach pkg_attach2 pkg_load pkg_load2 easypackages::packages}
  - &groundhog
    does: load-package
    parameters: pkg date
    package: pkg
    lazy: 0 pkg
    unless-assigned: true
    found-by: '#.*|(?:(?:library|require)\s*\()?["'']?([^\s,;()"''#]+)'
    attaches: true
    must-be-named: true
    names: groundhog.library
  - &modules {does: load-package, package: 0*, aliases: "", lazy: 0* **, files: true, defines: true, names: box::use}
  - {<<: *modules, aliases: null, parameters: .from ..., package: .from, as-text: .character_only, names: import::from import::here}
  - {<<: *modules, aliases: null, parameters: .into ... .from, package: .from, as-text: .character_only, names: import::into}
  - {<<: *modules, aliases: null, parameters: from ..., package: from, names: {"modules::": import}}
  - {does: run, code: 0 expr, lazy: 0 expr, own-scope: true, attaches: modules, names: module}
  - does: load-package
    package: 0*
    aliases: lockfile library repos isolate sandbox attach verbose
    must-be-named: true
    names: renv::use
  - {does: load-package, package: packages, attaches: true, names: tar_option_set}
  - {does: load-package, package: imports, names: tar_option_set}
  - {does: load-package, package: packages, names: tar_target tar_target_raw tar_render tar_quarto tar_map_rep tar_rep furrr_options}
  - {does: load-package, package: .packages, names: foreach}
  - {does: load-package, package: 0 module, language: python, masked-by: rio, names: {"reticulate::": import}}
  - {does: load-package, package: 0 packages, language: python, names: py_require}
  - {does: load-package, package: 0 code, language: python, found-by: '(?m)(?:^|; *)(?:import|from) +([\w.]+)', names: py_run_string}

  # What a call loads by itself, and cannot do without.
  - {does: engine, engines: {"": hexbin}, names: geom_hex stat_bin_hex stat_binhex stat_summary_hex}
  - {does: engine, engines: {"": quantreg}, names: geom_quantile stat_quantile}
  - {does: engine, engines: {"": Hmisc}, names: {"ggplot2::": mean_cl_boot mean_cl_normal mean_sdl median_hilow}}
  - does: engine
    by: [fun.data]
    takes-functions: true
    engines: {'(ggplot2::)?(mean_cl_boot|mean_cl_normal|mean_sdl|median_hilow)': Hmisc}
    names: stat_summary stat_summary_bin geom_pointrange geom_linerange geom_errorbar geom_crossbar geom_ribbon
  - {does: engine, by: [1 filename], engines: {'.*\.(png|pdf)': webshot2|webshot}, names: gtsave}
  - {does: engine, by: [backend], engines: {cmdstanr: cmdstanr}, names: {"brms::": brm brm_multiple}}
  - {does: engine, by: [ddf], engines: {Kenward-Roger: pbkrtest}, names: anova summary}
  - does: engine
    by: [format]
    engines: {qs: qs2|qs, parquet|feather: arrow, fst|fst_dt|fst_tbl: fst, torch: torch}
    names: tar_option_set tar_target tar_target_raw
  - {does: engine, engines: {"": qs2|qs}, names: tar_qs}
  - {does: engine, engines: {"": arrow}, names: tar_parquet tar_format_feather tar_arrow_feather}
  - {does: engine, engines: {"": fst}, names: tar_fst tar_fst_dt tar_fst_tbl}
  - {does: engine, engines: {"": mapproj}, names: coord_map}
  - {does: engine, engines: {"": maps}, names: map_data}
  - {does: engine, by: [device, 0 filename file], engines: {'(.*\.)?svg': svglite}, names: ggsave}
  - {does: engine, by: [0 input file], engines: {'.*\.(b?gz|bz2)': R.utils}, names: fread}
  - {does: engine, engines: {"": targets}, use: conditional, names: tar_option_set}
  - {does: engine, engines: {"": quarto}, use: render, names: tar_quarto}
  - {does: engine, by: [dev], engines: {ragg_.*: ragg, svglite: svglite, tikz: tikzDevice}, use: render, names: opts_chunk$set}
  - {does: engine, engines: {"": xml2}, use: conditional, names: JunitReporter$new}
  - {does: engine, engines: {"": digest}, use: conditional, names: expect_known_hash}
  - {does: engine, engines: {"": S7}, use: conditional, names: expect_s7_class}
  - {does: engine, engines: {"": vctrs}, use: conditional, names: expect_vector}
  - {does: engine, engines: {"": curl}, use: conditional, names: skip_if_offline}
  - {does: engine, by: [reporter], engines: {junit: xml2}, use: conditional, names: test_dir test_file test_check test_local test_package}
  - does: engine
    by: [engine, 1, 0]
    engines:
      {C5\.0: C50, brulee: brulee, earth: earth, glmnet: glmnet, keras: keras, kernlab: kernlab, kknn: kknn,
       LiblineaR: LiblineaR, lightgbm: lightgbm, randomForest: randomForest, ranger: ranger, spark: sparklyr,
       stan: rstanarm, xgboost: xgboost, nnet: nnet, rpart: rpart}
    names: set_engine
  - does: engine
    by: [method]
    engines:
      {C5\.0: C50, earth: earth, gbm: gbm, glmnet: glmnet, kknn: kknn, pls: pls, ranger: ranger, rf: randomForest,
       svm(Linear|Poly|Radial): kernlab, xgb(Tree|Linear): xgboost}
    names: {"caret::": train}

  - {does: mark, mark: chunk-options, names: opts_chunk$set}

  # An install that depends on one of these runs only for a package that is absent.
  - {does: constant, gives: installed, names: installed.packages .packages find.package packageVersion packageDescription p_isinstalled p_exists py_module_available}
  - {does: install, package: 0 pkgs, notes: {repos: 2 repos}, names: install.packages install_cran}
  - {does: install, everything: true, names: update.packages update_packages renv::update p_update}
  - {does: install, everything: true, when: {update update_all: [true]}, names: p_load p_load_gh shelf}
  - {does: install, everything: true, when: {ask: [false]}, unless: {update: [false], 0 pkgs: []}, names: {"BiocManager::": install}}
  - {does: install, package: 0 package, notes: {pin: 1 version, repos: repos}, names: install_version}
  - {does: install, package: 0 repo, remote: true, notes: {pin: 1 ref}, names: install_github}
  - {does: install, package: 0 repo url, remote: true, notes: {pin: ref}, names: install_gitlab install_bitbucket install_git install_url}
  - {does: install, package: 0 pkg packages, notes: {repos: repos}, names: {"": pak pkg_install, "renv::": install}}
  - {does: install, package: 0 pkgs repo, repository: Bioconductor, names: {"": install_bioc biocLite, "BiocManager::": install}}
  - {does: install, package: 0 package, lazy: 0 package, as-text: character.only, names: p_install}
  - {does: install, package: 0* char package, remote: true, names: p_install_gh p_load_current_gh}
  - {does: install, package: 0* char, remote: true, if-absent: true, names: p_load_gh}
  - {<<: *groundhog, does: install, dated: true, notes: {date: date}}
  - does: install
    dated: true
    closed: *mran
    notes: {date: 0 snapshot_date snapshotDate}
    names: checkpoint create_checkpoint use_checkpoint setSnapshot
  - {does: mark, mark: mirror, outlined: true, when: {repos CRAN: []}, notes: {text: repos CRAN}, names: options repo_add}

  # What installs from a lock or a list, and what chooses the library.
  - &restores
    does: mark
    mark: restores
    outlined: true
    tool: renv
    lock: renv.lock
    notes: {project: 0 project, lockfile: lockfile, library: library, only: packages, exclude: exclude}
    names: {"renv::": restore}
  - {<<: *restores, tool: pak, lock: pkg.lock, notes: {lockfile: 0 lockfile, library: lib}, names: lockfile_install}
  - {<<: *restores, tool: packrat, lock: packrat/packrat.lock, library: packrat/lib, names: {"packrat::": restore}}
  - <<: *restores
    tool: R
    lock: DESCRIPTION
    notes: {project: 0 project, upgrade: upgrade}
    names: install_deps install_local install_dev_deps local_install_deps local_install_dev_deps devtools::install
  - {does: mark, mark: upgrades, outlined: true, tool: renv, notes: {only: 0 packages}, names: renv::update}
  - {does: mark, mark: upgrades, outlined: true, tool: R, names: update.packages update_packages}
  - {does: mark, mark: writes-lock, unless: {lockfile: []}, names: {"renv::": snapshot}}
  - {does: mark, mark: activates, names: {"renv::": activate init, "": renv::load}}
  - {does: mark, mark: leaves-lock, outlined: true, names: {"renv::": deactivate}}
  - {does: mark, mark: library, outlined: true, when: {0 new: []}, notes: {text: 0 new}, names: .libPaths}
  - {does: mark, mark: library, outlined: true, when: {lib.loc: []}, notes: {text: lib.loc}, names: library require}

  # reticulate has pip upgrade what it is asked for.
  - {does: mark, mark: pip, notes: {packages: 0 packages, list: requirements}, names: py_install}
  - {does: mark, mark: pip, notes: {packages: 1 packages, list: requirements}, names: virtualenv_install conda_install}
  - {does: mark, mark: pip, notes: {packages: packages, list: requirements}, names: virtualenv_create conda_create}
