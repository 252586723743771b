# Stata's commands and functions, from its manuals. docs/architecture.md describes the format.
# A command's words are its arguments, and its options and what follows `using` are keywords.
version: 1
launch: [stata, -b, do, FILE]
make-folder: ['capture mkdir "LEVEL"']
working-folder: "`c(pwd)'"
remedies:
  root: 'Set one root in the master file, as `global root : pwd`, and build this path from it as the repository is laid out.'
  folder: 'Put `capture mkdir "FOLDER"` before this line.'
  folders: 'Put `capture mkdir "…"` before this line, for each level of FOLDER in turn.'
  local-elsewhere: 'HOME sets it, but `do` keeps local macros to their own file. Load that file with `include`.'
  person: 'Take the command out of the do-file.'
profile: profile.do
only-look: display label notes
# The commands whose macros are filled in, beside those that have a row here.
take-text: tempfile confirm sysdir set net ssc graph putpdf sysuse translate checksum file python etable dtable zipfile dyndoc markdown type
calls:
  # Macros and expressions
  - {does: words, text: 0, names: <words>}
  - {does: concat, parts: 0*, names: <joined>}
  - {does: collapse, parts: 0, defaults: {separator: " "}, names: <spaced>}
  - {does: list, path: 0, glob: 1, bare: true, names: <dir>}
  - {does: environment, name: 0, defaults: {default: ""}, names: <environment>}
  - {does: temporary, names: <tempfile>}
  - {does: name-arguments, variables: 0*, names: args}
  - {does: keyword-argument, name: 0, names: <option>}
  - {does: forget-globals, when: {'0': [_all]}, names: macro_drop}
  - {does: name-arguments, unseen: true, names: <any-local>}
  - {does: text-method, method: lower, text: 0, names: lower() strlower()}
  - {does: text-method, method: upper, text: 0, names: upper() strupper()}
  - {does: text-method, method: strip, text: 0, names: trim() strtrim()}
  - {does: replace, text: 0, pattern: 1, new: 2, fixed: true, ignores: 3, unless: {'3': [1, 2, 3]}, names: subinstr()}
  - {does: substring, text: 0, start: 1, end: 2, counts: true, names: substr()}
  - {does: matches, text: 0, pattern: 1, names: regexm()}
  - {does: matches, text: 0, pattern: 1, fixed: true, names: strpos()}
  - {does: field, value: 0, form: 1, names: string() strofreal()}
  - {does: to-number, value: 0, names: real()}
  - {does: is-nothing, value: 0, or-empty: true, names: missing() mi()}
  - {does: exists, path: 0, names: fileexists()}
  - {does: make-folder, path: 0, optional: true, names: mkdir() _mkdir()}
  - {does: working-folder, property: true, names: c(pwd)}
  - {does: constant, value: /, property: true, names: c(dirsep)}
  - {does: constant, value: /tmp, property: true, names: c(tmpdir)}
  - {does: constant, value: reader, gives: machine, property: true, names: c(username) c(hostname)}
  - {does: constant, value: Unix, gives: machine, property: true, names: c(os) $S_OS}
  - {does: constant, gives: clock, property: true, names: c(current_time) c(current_date) $S_TIME $S_DATE}
  - {does: constant, property: true, names: $_rc $S_FN $S_ADO $S_level $S_1 $S_2 $S_3 $ML_y1 $ML_y2 $ML_samp $ML_w}

  # Data and results
  - {does: read, path: using 0, suffix: .dta, names: use append merge joinby cross mmerge fmerge cf geonear reclink reclink2 matchit rangejoin}
  - {does: read, path: using 0, suffix: .csv, names: import_delimited}
  - {does: read, path: using 0, suffix: .xls .xlsx, names: import_excel}
  - {does: read, path: using, suffix: .raw .dct, names: insheet infile infix}
  - {does: read, path: using 0, suffix: .sas7bdat, names: import_sas usesas}
  - {does: read, path: using 0, suffix: .sav, names: import_spss usespss}
  - {does: read, path: using 0, suffix: .xpt, names: import_sasxport import_sasxport5}
  - {does: read, path: using 0, suffix: .v8xpt, names: import_sasxport8}
  - {does: read, path: using 0, suffix: .dbf, names: import_dbase}
  - {does: read, path: using 0, suffix: .parquet, names: import_parquet}
  - {does: read, path: using, suffix: .dta, names: spmap}
  - {does: read, path: using, suffix: .shp, names: shp2dta}
  - {does: read, path: 0, suffix: .ster, names: estimates_use}
  - {does: read, path: 0, suffix: .gph, names: graph_use <graph-file>}
  # Unlisted, `graph combine` would be guessed to make the files that it reads.
  - {does: nothing, names: graph}
  - {does: may-make, path: 0, names: <may-save>}
  - {does: write, path: 0, suffix: .dta, replaces: replace, names: save saveold}
  - {does: write, path: 0, suffix: .dta, names: saving}
  - {does: write, path: using 0, suffix: .dta, names: iesave}
  - {does: write, path: using, suffix: .dta, names: postfile regsave savesome}
  - {does: write, path: database, suffix: .dta, names: shp2dta}
  - {does: write, path: coordinates, suffix: .dta, names: shp2dta}
  - {does: write, path: using 0, suffix: .csv, replaces: replace, names: export_delimited}
  - {does: write, path: using 0, suffix: .xls, names: export_excel}
  - {does: write, path: using, suffix: .out, replaces: replace, names: outsheet}
  - {does: write, path: using, suffix: .raw, names: outfile}
  - {does: write, path: using, suffix: .do, replaces: replace, names: label_save}
  - {does: write, path: 1, replaces: replace, names: filefilter}
  - {does: write, path: 0, suffix: .ster, replaces: replace append, names: estimates_save}
  - {does: write, path: 0, replaces: replace, names: graph_export}
  - {does: write, path: -1, suffix: .gph, names: graph_save <saving-graph>}
  - {does: write, path: using, suffix: .txt, append: append, and-more: true, names: outreg outreg2}
  - {does: write, path: using, suffix: .tex, append: append, when: {tex booktabs: []}, names: esttab}
  - {does: write, path: using, suffix: .txt, append: append, unless: {tex booktabs: []}, names: esttab}
  - {does: write, path: using, append: append, names: estout listtex tabout frmttable}
  - {does: write, path: using, suffix: .tex, names: texsave}
  - {does: write, path: using, suffix: .smcl, append: append, replaces: replace append, unless: {text t: []}, names: log}
  - {does: write, path: using, suffix: .log, append: append, replaces: replace append, when: {text t: []}, names: log}
  - {does: open-log, name: name, when: {using: []}, names: log}
  - {does: close-log, name: 1, all: _all, when: {'0': [close, c, cl, clo, clos]}, names: log}
  - {does: write, path: 0, names: <export>}
  - {does: write, path: savexlsx savex save, suffix: .xlsx, names: iebaltab}
  - {does: write, path: savecsv savec, suffix: .csv, names: iebaltab}
  - {does: write, path: savetex savet, suffix: .tex, names: iebaltab ieddtab}
  - {does: write, path: 1, suffix: .xlsx, when: {'0': [set]}, names: putexcel}
  - {does: write, path: 1, suffix: .docx, when: {'0': [save]}, names: putdocx}
  - {does: write, path: 1, when: {'0': [export]}, names: collect}
  - {does: write, path: using, append: append, when: {write w: []}, names: file_open}
  - {does: read, path: using, unless: {write w: []}, names: file_open}
  - {does: copy, path: 0, to: 1, names: copy}
  - {does: unpack, path: 0, suffix: .zip, names: unzipfile}
  - {does: unpack, path: 0, suffix: .shp, names: spshape2dta}
  - {does: remove, path: 0, insists: true, names: erase rm}
  - {does: remove, path: 0, recursive: true, names: rmdir}
  - {does: make-folder, path: 0, insists: true, names: mkdir}
  - {does: change-folder, path: 0, names: cd chdir}
  - {does: search-path, path: 0, names: adopath}

  # Other code
  - {does: include, path: 0, arguments: 1*, suffix: .do, own-scope: true, names: do run}
  - {does: include, path: 0, suffix: .do, names: include}
  - {does: include, path: using 0, apart: true, names: rscript rsource <python-script>}
  - {does: exit, status: 0, of-file: true, names: exit}
  - {does: prompt, names: edit db}
  - {does: mark, mark: version, outlined: true, notes: {text: 0}, names: version}

  # Packages
  - {does: constant, gives: installed, names: <return-code>}
  - &install
    does: install
    package: 0
    notes: {from: from, replace: replace force, date: date, list: using}
    names: ssc_install ssc2_install net_install
  - {<<: *install, replaces: true, names: github_install}
  - {<<: *install, when: {install: []}, names: require}
  - {does: install, everything: true, when: {update: []}, names: adoupdate ado_update}
  - {does: mark, mark: site, notes: {address: 0}, names: net_from}

  # Checks of data
  - {does: mark, mark: signs-data, names: datasignature_set}
  - {does: mark, mark: confirms-data, names: datasignature_confirm r(datasignature)}
  - {does: mark, mark: sums-file, notes: {path: 0}, names: checksum}
  - {does: mark, mark: confirms-sum, names: r(checksum)}
