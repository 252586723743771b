# The sign that setting an environment variable is, in code, a recipe, a script or a CI job.
variables:
  fixed-threads: >-
    OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS VECLIB_MAXIMUM_THREADS BLIS_NUM_THREADS OMP_THREAD_LIMIT
  fixed-time-zone: TZ
  fixed-locale: LANG LC_ALL LC_COLLATE LC_CTYPE LC_TIME PYTHONUTF8
  fixed-hash-order: PYTHONHASHSEED
  fixed-kernels: TF_DETERMINISTIC_OPS

# Python reads these only as it starts, so setting them in code does nothing.
read-at-start: PYTHONHASHSEED PYTHONUTF8
