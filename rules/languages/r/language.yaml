# R itself, and the packages that deal in texts, paths and other code. docs/architecture.md describes the format.
version: 1
launch: [Rscript, FILE]
# The program, and the words that are repeated for each script of one session.
launch-together: [Rscript, -e, "source(QUOTED, print.eval = TRUE)"]
make-folder: ['dir.create("FOLDER", recursive = TRUE, showWarnings = FALSE)']
remedies:
  root: 'Write the path from the top of the repository, as in `here::here("data")`, and take out any `setwd()`.'
  folder: 'Put `dir.create("FOLDER", recursive = TRUE, showWarnings = FALSE)` before this line.'
  person: 'Write the path from the top of the repository, as in `here::here("data")`, or write the value into the script.'
profile: .Rprofile
skip-profile: --vanilla --no-init-file
# An option and a variable that list packages to attach at the start.
start-packages: [--default-packages, R_DEFAULT_PACKAGES]
# The variable that holds the state of each random stream.
seed-variables: {.Random.seed: r}
variables-file: .Renviron
skip-variables: --vanilla --no-environ
attaches:
  "": [base, stats, methods, utils]
  tidyverse: [dplyr, purrr, ggplot2, lubridate, stringr, readr]
  tidymodels: [dplyr, purrr, ggplot2, rsample, tune, dials, infer, parsnip]
  doParallel: [foreach, parallel]
  doMC: [foreach, parallel]
  doSNOW: [foreach, parallel]
  doFuture: [foreach, future]
  doRNG: [foreach]
  snow: [parallel]
  furrr: [future]
  future.apply: [future]
  tarchetypes: [targets]
  statnet: [ergm, sna]
  devtools: [remotes, pkgload]

first-parameters: x object obj data text
# A `return()` in the code that these are given ends that code, and not the function around them.
catch-return: >-
  replicate future_replicate pbreplicate clusterEvalQ local eval evalq with within future mcparallel test_that tar_target
  reactive eventReactive observe observeEvent renderPlot renderTable renderText renderPrint renderUI
# They evaluate each argument where the call stands. Any other function may look a name up in a table of data.
evaluate-arguments: >-
  print summary coef cat paste paste0 sprintf c list length nrow ncol dim names head tail str mean sum min max sd var
  median round rbind cbind merge as.numeric as.character as.data.frame as.matrix is.null is.na unique table save saveRDS
  write.csv write.table writeLines write_csv read.csv readRDS load source file.path setwd kable anova residuals t
  capture.output stopifnot
# They take their table of data first, and look the other names up in it.
evaluate-first: >-
  filter select mutate transmute summarise summarize group_by arrange rename count distinct slice pull drop_na
  pivot_longer pivot_wider left_join inner_join full_join ggplot subset nest
# An argument that calls nothing else gives the same wherever it runs.
only-compute: c list paste paste0 sprintf file.path seq length nrow ncol names unique as.character as.numeric as.integer
# A loop over what these give goes round once.
give-one-number: len nrow ncol NROW NCOL
give-sizes: nrow ncol NROW NCOL dim
# Their keywords are the columns of what they give.
make-tables: data.frame tibble data.table
# Any function evaluates these, unless it has taken its table already.
evaluate-keywords: data newdata
only-look: >-
  print cat message warning stop writeLines ggtitle labs xlab ylab title grepl grep gsub sub identical nchar
  str_detect element_text annotate text
shows: print View glimpse
# Functions of R's own whose names, where they are not called, are nearly always meant for a table.
only-called: df data
only-write-down: c list frame tibble matrix path here

calls:
  - {does: same, value: -1, names: <formula> invisible identity force}
  - {does: rename, value: 0 object x, new: 1 nm value, names: setNames set_names names<-}
  # They change only what is said of a value.
  - does: same
    value: 0
    names: >-
      colnames<- rownames<- row.names<- dimnames<- attr<- attributes<- comment<- environment<- Encoding<- contrasts<-
  - {does: same, value: 0, unless: {value: [integer, logical]}, names: mode<- storage.mode<-}
  - {does: give-class, value: 0, class: value, unless: {value: [integer, logical]}, names: class<- oldClass<-}
  - {does: give-class, value: 0 .Data, class: class, when: {class: []}, unless: {names .Names levels .Label: []}, names: structure}
  - {does: same, value: 0, gives: option, names: <parameters>}
  - {does: constant, value: true, property: true, names: T}
  - {does: constant, value: false, property: true, names: F}

  # Texts
  - {does: concat, parts: 0*, separator: sep, collapse: collapse, defaults: {separator: " "}, pads: true, names: paste}
  - {does: concat, parts: 0*, separator: sep, collapse: collapse, pads: true, names: paste0}
  - {does: concat, parts: 0*, separator: sep, collapse: collapse, names: str_c}
  - {does: printf, parts: 0*, names: sprintf gettextf}
  - {does: to-text, value: 0 x, names: as.character deparse as_name}
  - {does: collapse, parts: 0 x, defaults: {separator: ", "}, names: toString}
  - {does: to-number, value: 0 x, names: as.numeric as.double}
  - {does: to-number, value: 0 x, whole: true, names: as.integer}
  - {does: field, value: 0 x string, width: width 1, pad: flag pad, unless: {side: [right, both], format: [f, e, g, E, G, fg]}, ignores: side format, names: formatC str_pad}
  - {does: text-method, method: lower, text: 0 x, names: tolower str_to_lower}
  - {does: text-method, method: upper, text: 0 x, names: toupper str_to_upper}
  - {does: text-method, method: strip, text: 0 x, names: trimws str_trim}
  - {does: text-method, method: startswith, text: 0 x, arguments: 1, names: startsWith}
  - {does: text-method, method: endswith, text: 0 x, arguments: 1, names: endsWith}
  - {does: replace, pattern: 0 pattern, new: 1 replacement, text: 2 x, fixed: fixed, any-case: ignore.case, once: true, ignores: perl, names: sub}
  - {does: replace, pattern: 0 pattern, new: 1 replacement, text: 2 x, fixed: fixed, any-case: ignore.case, ignores: perl, names: gsub}
  - {does: replace, text: 0 string, pattern: 1 pattern, new: 2 replacement, once: true, names: str_replace str_remove}
  - {does: replace, text: 0 string, pattern: 1 pattern, new: 2 replacement, names: str_replace_all str_remove_all}
  - {does: matches, pattern: 0 pattern, text: 1 x, fixed: fixed, any-case: ignore.case, ignores: perl, names: grepl}
  - {does: select, pattern: 0 pattern, text: 1 x, fixed: fixed, any-case: ignore.case, values: value, ignores: perl, names: grep}
  - {does: split, text: 0 x string, pattern: 1 split pattern, fixed: fixed, nested: true, names: str_split}
  - {does: split, text: 0 x, pattern: 1 split, fixed: fixed, nested: true, drops-last: true, ignores: perl, names: strsplit}
  - {does: split, text: 0 string, pattern: 1 pattern, names: str_split_1}
  - {does: substring, text: 0 x, start: 1 start, end: 2 stop, names: substr}
  - {does: length, value: 0 x, letters: true, names: nchar}
  - {does: is-nothing, value: 0 x, or-empty: true, negated: true, names: nzchar}
  - {does: to-text, value: 0 string, quoted: true, names: shQuote}
  - {does: same, value: 0 x string, names: knitr_in file_in file_out as.Date unname as.vector as.list suppressWarnings suppressMessages}
  - {does: same, value: 0 expr, names: suppressPackageStartupMessages system.time}

  # Vectors and lists
  - {does: collect, flat: true, names: c union}
  - {does: collect, flat: true, unless: {2 after: []}, names: append}
  - {does: mapping, shared: true, open: true, names: new.env}
  - {does: collect, names: list}
  - {does: constant, value: [], unless: {0 length: []}, names: character}
  - {does: constant, value: [], when: {0 length: [0]}, names: character}
  - {does: listing, items: 0 x, flat: true, drops-null: true, names: unlist}
  - {does: listing, items: 0 x, sorts: true, reverses: 1 decreasing, names: sort}
  - {does: listing, items: 0 x, distinct: true, names: unique}
  - {does: listing, items: 0 x, reverses: true, names: rev}
  - {does: listing, items: 0 x, without: 1 y, names: setdiff}
  - {does: map, items: 0 x, filters: true, names: intersect}
  - {does: range, start: 0 from, stop: 1 to, step: 2 by, unless: {length.out along.with length: []}, when: {1 to: []}, names: seq}
  - {does: range, start: 0, names: seq_len}
  - {does: range, along: 0, names: seq_along}
  - {does: length, value: 0 x, names: length}
  - {does: entries, mapping: 0 x, part: keys, names: names}
  - {does: update, to: 0 x, with: 1 val, deep: true, names: modifyList}
  - {does: is-nothing, value: 0 x, names: is.null}
  - {does: is-nothing, value: 0 x, or-name: NA, names: is.na}
  - {does: quantify, items: 0, any: true, names: any}
  - {does: quantify, items: 0, names: all isTRUE}
  - {does: operator, operator: "==", operands: 0, with: [false], names: isFALSE}
  - {does: choose, test: 0 test condition, then: 1 yes, otherwise: 2 no, lazy: 1* yes no, names: ifelse}
  - {does: choose, test: 0 condition, then: 1 true, otherwise: 2 false, names: if_else}
  - {does: fall-back, value: 0, otherwise: 1, lazy: 1, names: "%||%"}
  - {does: first, items: 0 arg, names: match.arg}

  # Functions
  - &map
    does: map
    items: 0 X .x
    function: 1 FUN .f
    more: 2*
    own: simplify USE.NAMES mc.cores mc.set.seed future.seed .options .id .progress
    names: >-
      lapply sapply pblapply pbsapply future_lapply future_sapply map map_dbl map_int map_lgl map_chr
      map_df map_dfr map_dfc walk ldply llply future_map future_map_dbl future_map_dfr future_walk
  # An error in a worker only gives a warning.
  - {<<: *map, task: nothing, names: mclapply pbmclapply}
  - {does: map, items: 0 X, function: 1 FUN, own: FUN.VALUE USE.NAMES, names: vapply}
  - {does: map, items: 0 .x, function: 1 .f, with-position: true, names: imap iwalk imap_dfr}
  - {does: map, items: 1 X, function: 2 fun FUN, more: 3*, names: parLapply parSapply parLapplyLB parSapplyLB clusterApply clusterApplyLB}
  - {does: map, function: 0 FUN f, items: 1*, own: MoreArgs SIMPLIFY, names: mapply Map}
  - {does: map, function: 0 FUN, items: 1*, own: MoreArgs SIMPLIFY mc.cores, task: nothing, names: mcmapply}
  - {does: map, items: 0 .x, other-items: 1 .y, function: 2 .f, names: map2 map2_dbl map2_chr map2_dfr walk2}
  - {does: map, function: 0 f, items: 1 x, filters: true, names: Filter}
  - {does: call, function: 1 .f FUN, unseen: true, names: pmap pmap_dbl pmap_dfr pwalk}
  - {does: call, function: 2 FUN, unseen: true, names: apply tapply by outer}
  - {does: call, function: FUN, unseen: true, names: aggregate ave sweep}
  - {does: call, function: 0 what, arguments: 1 args, names: do.call}
  - {does: same, value: 0, names: Vectorize memoise}
  - {does: decorate, function: 0 f, kind: remembering, names: memoise}
  - {does: dispatch, generic: 0, names: UseMethod standardGeneric}
  - {does: maker, name: classname, public: public, private: private, computed: active, inherits: inherit,
     parameters: classname public private active inherit, unless: {portable: [false]}, names: R6Class}
  - {does: fill-object, object: 1 envir, names: list2env}
  - {does: fill-object, object: envir, names: assign}
  - {does: add-member, name: name, value: value, parameters: which name value, names: <maker>.set}
  - {does: new-object, itself: self private, above: super, constructor: initialize, copies: clone, names: <maker>.new}
  - {does: method, generic: 0 f, function: 2 definition, parameters: f signature definition, names: setMethod}
  - {does: run, code: 0 expr, lazy: 0 expr, own-scope: true, names: local}
  - {does: run, code: 0 expr, lazy: 0 expr, at-exit: true, adds: 1 add, names: on.exit}
  - {does: run, code: 1 expr, lazy: 1 expr, masks: true, repeats: true, names: replicate}
  - {does: run, data: 0 data, code: 1 expr, lazy: 1 expr, masks: true, names: with}
  - {does: run, code: 1, lazy: 1, names: "%do% %dopar% %dorng% %dofuture%"}
  - {does: quote, code: 0, lazy: 0*, names: quote bquote expression alist}
  - {does: quote, code: 0, lazy: 0, substitutes: true, names: substitute}
  - {does: same, value: text, when: {text: []}, names: parse}
  - {does: read, path: 0 file, unless: {text: []}, names: parse}
  - {does: evaluate, code: 0 expr, defines: true, elsewhere: 1 envir, names: eval}
  - {does: variable, name: 0 x, elsewhere: envir, names: get get0}
  - {does: call, function: 0 FUN, later: true, names: match.fun}
  - {does: variable, name: 0 x, value: 1 value, elsewhere: envir pos, names: assign}
  - {does: variable, name: 0 x, asks: true, elsewhere: envir, names: exists}
  - {does: forget, variables: 0* list, lazy: 0*, names: rm remove}
  - {does: names-in-scope, hidden: all.names all, names: ls}
  - {does: nothing, lazy: 0*, names: missing}
  - {does: variable, name: 0 name, value: 1 def, elsewhere: 0 name, when: {1 def: []}, names: setGeneric}
  - {does: define-names, names: attach list2env makeActiveBinding load.project}
  - {does: define-names, lazy: 1 value, names: delayedAssign}
  - {does: define-names, lazy: 0*, names: data}
  - {does: fail, names: stop abort cli_abort}
  - {does: exit, status: 1 status, names: quit q}

  # Paths
  - {does: join-path, parts: 0*, plainly: true, names: file.path}
  - {does: join-path, parts: 0*, plainly: true, names: {"fs::": path}}
  - {does: path-part, path: 0 path, part: parent, names: dirname path_dir}
  - {does: path-part, path: 0 path, part: name, names: basename path_file}
  - {does: path-part, path: 0 x, part: without-suffix, names: file_path_sans_ext path_ext_remove}
  - {does: path-part, path: 0 x, part: bare-suffix, names: file_ext}
  - {does: absolute, path: 0 path, names: normalizePath path_abs}
  - {does: same, value: 0 path description, names: path.expand url}
  - {does: constant, value: {file.sep: /, OS.type: unix}, gives: machine, property: true, names: .Platform}
  - does: project-root
    parts: 0*
    markers: .here .git *.Rproj DESCRIPTION
    newer-markers: _quarto.yml renv.lock
    names: here find_root_file find_rstudio_root_file
  - {does: project-root, markers: .git *.Rproj DESCRIPTION, names: find_root}
  - {does: declare-root, path: 0 path, names: i_am}
  - {does: this-file, names: this.path}
  - {does: this-file, part: parent, parts: 0*, names: this.dir test_path}

  # Folders and files
  - {does: working-folder, names: getwd}
  - {does: change-folder, path: 0 dir, names: setwd}
  - {does: change-folder, path: root.dir, of-chunks: true, when: {root.dir: []}, names: {"knitr::": opts_knit$set}}
  - {does: change-folder, path: 0 new, code: 1 code, lazy: 1 code, names: with_dir in_dir}
  - {does: change-folder, path: 0 new, until-return: true, names: local_dir}
  - {does: make-folder, path: 0 path, parents: 2 recursive, optional: true, names: dir.create}
  - {does: make-folder, path: 0 path, name: 1, parents: true, names: dir_create}
  - {does: same, value: 0 path, unless: {'1': []}, names: dir_create}
  - {does: make-folder, path: 0 pathname path, parents: true, names: mkdirs use_directory}
  - {does: exists, path: 0 path, names: file.exists file_exists}
  - {does: exists, path: 0 paths path, kind: folder, names: dir.exists dir_exists}
  - does: list
    parameters: path pattern all.files full.names recursive ignore.case
    path: path
    pattern: pattern
    full: full.names
    recursive: recursive
    any-case: ignore.case
    names: list.files dir
  - {does: list, path: 0 path, pattern: regexp, full: true, recursive: recurse, names: dir_ls}
  - {does: list, path: 0 paths, globs: true, names: Sys.glob}
  - {does: remove, path: 0*, names: file.remove file_delete}
  - {does: remove, path: 0 x, recursive: 1 recursive, names: unlink}
  - {does: remove, path: 0 path, recursive: true, names: dir_delete}
  - {does: write, path: 0, optional: true, names: file.create}
  - {does: copy, path: 0 from, to: 1 to, optional: true, overwrites: 2 overwrite recursive, names: file.copy}
  - {does: copy, path: 0 from, to: 1 to, optional: true, links: true, names: file.symlink file.link}
  - {does: copy, path: 0 path, to: 1 new_path, names: file_copy}
  - {does: copy, path: 0 from, to: 1 to, moves: true, optional: true, names: file.rename}
  - {does: unpack, path: 0 zipfile tarfile, to: exdir, flat: junkpaths, unless: {list: [true]}, names: unzip untar}
  - {does: unpack, path: 0 archive, to: 1 dir, names: archive_extract}
  - {does: temporary, kind: folder, names: tempdir local_tempdir}
  - {does: temporary, suffix: fileext, names: tempfile local_tempfile}
  - {does: open, path: 0 description, mode: 1 open, waits: true, names: file gzfile bzfile xzfile}
  - {does: constant, kind: file, holds: 0 object, names: textConnection rawConnection}
  - {does: constant, kind: file, names: stdin stdout stderr pipe}
  - {does: read, path: 0 file, defines: true, gives: names, names: load}
  - {does: read, path: 0 file path input txt, settings: true, names: read_yaml yaml.load_file read_json fromJSON}
  - {does: read, path: file, defaults: {path: config.yml}, settings: true, section: default, qualified: true, names: {"config::": get}}
  - {does: read, path: 0 dsn, names: st_read read_sf readOGR}
  - {does: write, path: 1 dsn path, and-more: true, names: st_write write_sf writeOGR}
  - {does: write, path: 1 path, makes-folder: true, and-more: true, names: write_dataset}
  - {does: write, path: file, suffix: .rds, optional: true, names: brm}
  - {does: write, path: output, names: modelsummary datasummary datasummary_balance msummary}
  - {does: write, path: file, names: print htmlreg screenreg}

  # The process
  - {does: arguments, padded-with: NA, trailing: 0 trailingOnly, before: R|--no-echo|--no-restore|--file=FILE|--args, names: commandArgs}
  - {does: constant, value: false, gives: machine, names: interactive isAvailable rstudioapi::isAvailable}
  - {does: constant, value: {sysname: Linux, user: reader, login: reader, nodename: reader}, gives: machine, names: Sys.info}
  - {does: frames, names: sys.nframe}
  - {does: frames, is-this-file: ofile, when: {'0': [1, 2]}, names: sys.frame}
  - {does: frames, is-this-file: ofile, when: {'0': [2]}, names: parent.frame}
  - {does: environment, name: 0 x, default: 1 unset, defaults: {default: ""}, names: Sys.getenv}
  - {does: set-environment, names: Sys.setenv local_envvar}
  - {does: remember, names: options}
  - {does: recall, name: 0 x, default: 1 default, names: getOption}
  - {does: prompt, names: file.choose choose.dir choose.files menu select.list tk_choose.dir selectDirectory selectFile askForPassword}
  - {does: prompt, is-this-file: path, names: getActiveDocumentContext getSourceEditorContext}
  - {does: load-environment, path: 0 path file, names: readRenviron load_dot_env}
  - {does: hitch, reason: NAME() needs a screen, names: View x11 X11}
  - {does: hitch, reason: NAME() exists only on Windows, names: windows windowsFonts win.graph win.metafile winProgressBar}
  - {does: prompt, names: documentPath getActiveProject}
  - {does: declare-option, flags: 0 opt_str, default: default, dest: dest, action: action, names: make_option}
  - {does: declare-option, flags: 1 opt_str, default: default, dest: dest, action: action, names: add_option}
  - {does: declare-option, flags: 0*, default: default, dest: dest, action: action, required: required, names: .add_argument}
  - {does: parse-options, words: 1 args, names: parse_args}
  - {does: parse-options, words: 0 args, names: .parse_args}

  # Other code
  - {does: include, path: 0 file, global: true, local: local, enters: chdir, names: source}
  - {does: include, path: 0 url, notes: {hash: sha1}, global: true, names: source_url}
  - {does: include, path: 0 file, among: 1 envir, enters: chdir, names: sys.source}
  - {does: include, path: 0 files path, defaults: {path: R}, global: true, globs: "**/*.[Rr]", names: tar_source sourceDirectory}
  - {does: include, path: 0 path, defaults: {path: .}, top-has: DESCRIPTION, below: R, global: true, globs: "*.[Rr]", names: load_all}
  - {does: include, path: 0 module, own-scope: true, names: modules::use}
  - {does: include, path: 0 path, names: read_chunk}
  - {does: include, path: 0 input, when: {0 input: []}, from-file: true, names: knit_child}
  - {does: include, path: script, defaults: {path: _targets.R}, apart: true, steps: 0 names, lists: c any_of all_of, lazy: 0 names, names: tar_make tar_make_future tar_make_clustermq}
  - {does: remove, defaults: {path: _targets}, recursive: true, names: tar_destroy}
  - {does: include, path: 0 script, apart: true, folder: wd, from-folder: true, names: {"callr::": rscript}}
  - {does: include, path: 0 file, names: source_python py_run_file}
  - {does: include, path: 0 input, apart: true, inherits: true, folder: knit_root_dir, settings: params, names: {"rmarkdown::": render}}
  - {does: include, path: 0 input, apart: true, settings: execute_params, names: quarto_render}
  - {does: include, path: 0 input hair, when: {0 input hair: []}, apart: true, inherits: true, tolerant: true, names: {"knitr::": knit knit2pdf spin}}
  - {does: include, path: 0 file, apart: true, inherits: true, names: Sweave}
  - {does: include, path: 1 path, lazy: 0 name, folder: knit_root_dir working_directory, defaults: {folder: .}, apart: true, inherits: true, names: tar_render tar_knit tar_quarto}
  - {does: include, path: 0 file, when: {0 file: []}, compiles: true, names: sourceCpp}
  - {does: step, as: 0 name, code: 1 command, lazy: 0 1* name command pattern, names: tar_target tar_file tar_qs tar_rds tar_group_by tar_parquet tar_fst tar_fst_dt tar_fst_tbl}
  - {does: step, keywords: true, lazy: "**", names: tar_plan drake_plan}
  - {does: define-names, lazy: 0*, names: tar_load tar_load_everything loadd}
  - {does: nothing, lazy: 0*, names: tar_read readd}
  - {does: mark, mark: takes-a-step, names: tar_read readd tar_load tar_load_everything loadd}
  - {does: shell, command: 0 command cmd, captures: intern, waits: wait, names: system shell}
  - {does: shell, command: 0 command, arguments: 1 args, unquoted: true, captures: stdout, waits: wait, names: system2}
  - {does: may-make, path: fig.path, when: {fig.path: []}, from-file: true, names: opts_chunk$set}
  - {does: may-make, path: 1 output, when: {1 output: []}, names: purl}
  - {does: may-make, path: 0 input, stem: true, unless: {1 output: []}, names: purl Stangle}
  - {does: may-make, path: 2 stdout, when: {2 stdout: []}, unless: {2 stdout: [true, false, ""]}, names: system2}
  - {does: shell, command: 0 command, arguments: 1 args, check: true, folder: wd, qualified: true, names: {"processx::": run}}
