# Programs that run code, and where in their words that code is.
#
#   names     a regular expression for the program, then its subcommand
#   language  of code that is given in place, or in a file with no telling suffix
#   valued    options that take a value
#   code      options whose value is code
#   file      options whose value is a file to run
#   module    options whose value is a module to run
#   operands  `first` (the default) is the file to run; `each` is a file or folder; `none` is
#   default   patterns of the files that it runs in a folder, or in the working folder when it is given none
#   needs     it runs nothing without one of these options
#   notebooks-need  it shows the stored outputs of a notebook without one of these, or a setting to the same effect
#   unless    options with which it runs nothing
#   status    why its exit status does not show an error in the code
#   logged-error  the line that it writes to its log instead, as patterns for grep
#   tolerant  options with which it goes on after an error in the code
version: 1
interpreters:
  - {names: ['(python|pypy)[\d.]*'], language: python, valued: [-W, -X], code: [-c], module: [-m]}
  - {names: [ipython kernel, ipython profile], operands: none}
  - {names: ['ipython3?'], language: python, code: [-c], module: [-m]}
  - {names: [coverage run], language: python, valued: [--source, --rcfile, --omit, --include], module: [-m, --module]}
  - {names: [streamlit run, mprof run], language: python}
  - {names: [cProfile, mpi4py], language: python, valued: [-o, -s], module: [-m]}
  - names: [torchrun, 'torch\.distributed\.(run|launch)', accelerate launch, deepspeed]
    language: python
    valued: [--nproc_per_node, --nproc-per-node, --nnodes, --master_port, --config_file, --num_processes, --num_gpus]
    module: [-m]
  - {names: [Rscript], language: r, code: [-e]}
  - {names: [r], language: r, valued: [-l, -L], code: [-e]}
  - {names: [R CMD BATCH], language: r}
  - {names: [R CMD Sweave], language: r}
  - {names: [R], language: r, valued: [-d, -g], code: [-e], file: [-f, --file], operands: none}
  - {names: [julia], language: julia, valued: [-t, -p, -J, -O, --threads, --procs], code: [-e, -E, --eval]}
  - names: ['x?stata(-?(mp|se|be|ic))? do', 'x?stata(-?(mp|se|be|ic))?']
    language: stata
    status: Stata in batch mode exits with 0 even when the do-file stops with an error
    logged-error:
      basic: ['^r([0-9]*);', '^r([0-9]*)', '^r([0-9]\+);', '^r([0-9]', '^r(']
      extended: ['^r\([0-9]+\);', '^r\([0-9]+\)', '^r\([0-9]*\);', '^r\(']
  - {names: [matlab], language: matlab, code: [-batch, -r], operands: none}
  - {names: ['octave(-cli)?'], language: matlab, code: [--eval]}
  - names: [quarto render]
    valued: [-t, -o, -P, -M, --to, --output, --output-dir, --profile, --execute-params, --execute-dir]
    operands: each
    default: ["*.qmd", "*.Rmd"]
    unless: [--no-execute]
    notebooks-need: [--execute]
  - names: [jupyter nbconvert, jupyter-nbconvert, nbconvert]
    valued: [--to, --output, --output-dir, --template]
    operands: each
    needs: [--execute]
    tolerant: &tolerant [--allow-errors, --ExecutePreprocessor.allow_errors]
  - {names: [jupyter execute, jupyter run], valued: [--timeout, --kernel_name, --output], operands: each, tolerant: *tolerant}
  - {names: [jupytext], valued: [--to, --from, -o, --output, --set-kernel], operands: each, needs: [--execute]}
  - {names: [papermill], valued: [-k, -f, -y, --kernel, --cwd]}
  - names: ['py\.?test']
    language: python
    valued: [-k, -m, -n, -p, -c, -o, -W, -r, --cov-report, --ignore, --junitxml, --rootdir, --maxfail, --tb, --durations]
    operands: each
    default: ["test_*.py", "*_test.py"]
    unless: [--collect-only, --co]
