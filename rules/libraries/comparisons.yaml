# What is known of the commands and functions that compare outputs, run tests and build sites.
version: 1

commands:
  # Their exit status tells whether two files or folders differ. Each has its options that take a value.
  pairwise:
    diff: -x -X -I -F -U -C -W -S -L --exclude --exclude-from --ignore-matching-lines --label
    colordiff: -x -X -I -U -C -W
    cmp: -i -n --ignore-initial --bytes
    zdiff: -I
    zcmp: ""
    numdiff: -a -r -s -X -D -# -F -o
    ndiff: -abserr -relerr -separators
    h5diff: -d -p -n --exclude-path
    nccmp: -t -T -v -x
    diffoscope: --exclude --html --text
    diff-pdf: ""
  # With one of these options, part of a difference goes unseen, and it may be all of it.
  lenient: -I --ignore-matching-lines -n --bytes -G -S --diff-filter
  sums: md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum b3sum cksum
  # With these options, the command that the key names skips some of each file.
  lenient-in: {cmp: -i --ignore-initial, numdiff: -X, h5diff: --exclude-path, nccmp: -v -x}
  # Any other program with such a name may compare the files that it is given.
  named-like: diff|cmp|compar|verif
  # They put files into the working folder that may be anything.
  unpacks: [tar, unzip, 7z, patch, git checkout-index, git read-tree]
  copies: cp rsync install mv
  # With these options, a file that is there may be left as it is.
  sparing:
    cp: -n --no-clobber -u --update -i
    mv: -n --no-clobber -u --update -i
    rsync: --ignore-existing -u --update --size-only
  # The options that name a file or folder which they fill from elsewhere.
  fetches:
    curl: -o --output
    wget: -O --output-document -P --directory-prefix
    unzip: -d
    tar: -C --directory
    gh: -D --dir
  # Each knows for itself where its baseline is.
  verifiers: [reprolint claim compare, zzc verify, zzcollab verify]
  # The SHA-256 of each released form of the script that `fix` writes, newest first. Copies of all of them are in use.
  comparer-copies:
    - 89e58d6c7470d5c4da97b21614a5533dde771da7a67bfad51d1b64b922dbf87c
    - 9b5ec6f18d034ac1173e464179053af03dc7bedfcef8a1c4c204c222fe1e3df9
    - a4d3af2937e53125c0770ef82e3f18066401704aa309e7329772675c808efa9e
    - b5873da52d6b378d63ddf822ba0baff1f22362b91f6cf176f2d4e20b16ccaa04
  # With one of these a program does none of its work.
  idle: >-
    -h --help --version --dry-run --dry_run --dryrun --collect-only --co --fixtures --setup-plan --no-tests
    --no-execute --use-freezer
  # They run other commands by rules that are not read.
  opaque: tox nox doit task invoke showyourwork calkit

# Commands that print what they make of their files or their input. What passes through any other command, or through
# one of these with other arguments, may have lost the difference, and its comparison is unknown.
#   keeps       patterns for the arguments, without the files, with which a changed result still shows
#   keeps-sums  the same, where the input is a list of checksums
#   valued      the options that take a value
#   script      the first operand is not a file
filters:
  cat: {keeps: [""]}
  tac: {keeps: [""]}
  zcat: {keeps: [""]}
  bzcat: {keeps: [""]}
  xzcat: {keeps: [""]}
  gunzip: {keeps: ["(-c|--stdout)?"]}
  gzip: {keeps: ["-dc|-cd|-d -c"]}
  xxd: {keeps: [""]}
  hexdump: {keeps: ["(-C)?"]}
  dos2unix: {keeps: ["(-q)?"]}
  pdftotext: {keeps: ["(-layout)?"]}
  uniq: {keeps: ["(-c)?"]}
  # With `-u` and a key, lines that differ outside the key are dropped.
  sort: {valued: -k -t -o, keeps: ["-u", '(?!.*(-\w*[ucC]|--unique|--check)).*']}
  # A header, or a closing line.
  tail: {valued: -n -c, keeps: ['-n ?\+[12]']}
  head: {valued: -n -c, keeps-sums: ['-c ?(32|40|64)'], keeps: ['-n ?-1']}
  cut: {valued: -d -f -c, keeps-sums: ['-d +-f ?1', '-f ?1 -d +', '-c ?1?-(32|40|64)']}
  awk: {script: true, valued: -F -v -f, keeps: ['NR ?> ?1'], keeps-sums: ['\{ ?print \$1 ?\}']}
  tr: {script: true, keeps: ['-[ds] (\\[rt]|\s|\[:(space|blank):\])+']}
  grep: {script: true, valued: -e -f -m, keeps: ['-E?vE? (-[eE] )?\^(#+|%+|\$)']}
  sed: {script: true, valued: -e -f, keeps: ['(-i )?(-e )?(1d|/\^(#+|%+|\$)/d|s/\\r\$?//g?)']}
  jq: {script: true, keeps: ['((-[Sc]+|--sort-keys) )*(\.|del\(\.\w+(, ?\.\w+)*\))']}

# Functions and attributes by their last name. What compares and asserts is in rules/languages/.
functions:
  # After an operation that is in none of these lists, a comparison is unknown.
  #
  # They give the same values in another form or order, or some of them.
  keep: >-
    [] + - * / ** ^ neg list tuple set frozenset dict sorted reversed iter each tolerating copy deepcopy
    float int bool str repr format round around rint signif Decimal astype convert_dtypes infer_objects to_numeric
    array asarray asanyarray tensor as_tensor from_numpy detach cpu numpy double squeeze ravel flatten reshape transpose t diag
    concatenate stack vstack hstack column_stack concat DataFrame Series to_frame to_dict to_pandas sort_values sort_index
    reset_index set_index reindex reindex_like rename rename_axis drop dropna fillna nan_to_num select_dtypes filter query
    merge join melt pivot unstack groupby assign sel isel load compute
    as.numeric as.double as.integer as.character as.logical as.matrix as.data.frame as.data.table as.array data.frame
    data.matrix as_tibble tibble matrix unlist unclass setNames unique arrange select subset ungroup relocate pull
    mutate inner_join left_join full_join na.omit drop_na cbind rbind coef coefficients vcov fitted residuals predict tidy
    read readlines decode encode strip rstrip lstrip split partition splitlines replace lower upper trimws strsplit paste
    paste0 sprintf gsub sub findall search group groups regmatches gregexpr regexpr reader DictReader loads literal_eval hexdigest digest
    Matrix Array vec collect parse String string chomp
  # They give the same values, and a loop over what they give takes values and not names.
  take-apart: values to_numpy tolist to_list item items get iterrows itertuples to_records to_string to_csv to_json dumps
  # Of those, the ones that may make differences cancel.
  arithmetic: + - * / ** ^
  # They make one number of a baseline, or others that still move with its values.
  sum-up: sum mean median std var sd max min nansum nanmean colMeans colSums rowMeans rowSums norm abs log log10 exp sqrt
  # Called for their effect alone, they leave the values in their object.
  keep-in-place: sort reverse pop remove discard seek close info describe head plot show eval
  # Python's own functions, which take of a table or a mapping only its names.
  walk: each list tuple set frozenset sorted iter all any sum max min
  # What they make of the differences that a comparison has found is in checks/verification/differences.py.
  every: all isTRUE alltrue
  some: any sometrue count_nonzero which where nonzero argwhere flatnonzero
  size: abs absolute fabs norm square
  add-up: + ** ^ sum nansum mean nanmean max amax nanmax maximum pmax colSums rowSums colMeans rowMeans sqrt
  count: len length nrow NROW size shape
  scale: "* /"
  centre: "- log"
  is-empty: empty isempty
  is-text: is.character
  differing-files: diff_files
  # What these make of a baseline's cells is in checks/verification/selections.py. Any other only rearranges them.
  same-layout: >-
    list tuple iter copy deepcopy iloc loc iat at values to_numpy tolist array asarray readlines sort_values arrange
    as.data.frame as_tibble tolerating float strip rstrip
  one-row: each
  to-text: read
  to-lines: splitlines split partition
  split: strsplit
  flatten: unlist
  to-rows: reader DictReader
  pick: select pull
  leave-out: drop pop
  filter: filter query subset
  realign: reindex
  join: merge join inner_join left_join full_join
  by-type: select_dtypes
  complete: dropna na.omit drop_na
  to-numbers: as.numeric as.double to_numeric
  to-whole: int as.integer
  to-truth: bool as.logical
  round: round around rint
  convert: astype
  substitute: sub gsub
  search: findall search gregexpr regexpr
  row-labels: index
  number-types: float Number Real floating number
  container-types: dict list tuple Mapping Sequence
  give-only-texts: csv
  is-number: is.numeric is.double is_numeric_dtype is_float_dtype
  is-whole: is.integer
  column-labels: names colnames columns
  # What these make of the names of columns is in checks/verification/labels.py.
  without: "- difference drop setdiff"
  shared: "& intersection intersect"
  # What these make of a pandas table is in checks/verification/frames.py.
  keep-labels: copy astype round abs sort_values sort_index dropna fillna select_dtypes drop rename query loc iloc at iat
  by-labels: set_index
  relabel: rename
  by-positions: reset_index merge melt
  to-array: values to_numpy
  # As a key, what these give chooses rows.
  missing: is isna isnull isnan is.na is.nan
  present: notna notnull isfinite is.finite complete.cases
  test: between duplicated
  trim: strip lstrip rstrip trimws
  # They tell nothing of a value's contents.
  shape: >-
    len length nrow ncol NROW NCOL dim shape size ndim names colnames columns keys dtype dtypes type class isinstance
    exists is_file isfile file.exists file.size getsize stat is.null is.na isna isnull isnan empty
  # Marks with which pytest or unittest may leave a test out, and those that say nothing of which tests run.
  skip: skip skipif skipIf skipUnless xfail expectedFailure
  harmless-marks: parametrize usefixtures filterwarnings timeout

# Functions that read a baseline, by what they give, and then their keywords. The cells that others give are not known.
readers:
  text: read_text read_file
  json: fromJSON
  lines: open readLines read_lines
  table: read_csv read_table read_tsv read_delim read_csv2 read.csv read.csv2 read.delim read.table fread
  numbers: genfromtxt loadtxt
  # Where none is given. The other functions find it for themselves.
  separators: {read_csv: ",", read.csv: ",", read_csv2: ;, read.csv2: ;, read_tsv: "\t", read.delim: "\t", read.table: " ", genfromtxt: " ", loadtxt: " "}
  separator: sep delimiter delim
  most-rows: nrows n n_max max_rows
  types: colClasses
  columns: usecols col_select select
  # With one of these, the cells lie otherwise than in the file.
  reshaping: index_col row.names header names col_names col.names skip skiprows skip_header comment comment.char unpack drop

sites:
  commands: [quarto render, quarto publish, jupyter-book build, jb build, jupyter book build]
  # A file that marks a folder as a blog or book, and a pattern that it must hold.
  markers:
    _quarto.yml: 'type:\s*["'']?(website|book)'
    _quarto.yaml: 'type:\s*["'']?(website|book)'
    _bookdown.yml: ""
    _site.yml: ""
    _toc.yml: ""
    config.toml: (?i)baseurl
    config.yaml: (?i)baseurl
    hugo.toml: ""
