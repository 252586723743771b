# What compares, hashes and tests in R. docs/architecture.md describes the format.
version: 1
tolerances: tolerance tol
calls:
  - does: assert
    compares: "=="
    names: expect_equal expect_identical expect_equivalent expect_mapequal expect_setequal checkEquals checkIdentical
  - {does: assert, compares: "<", names: expect_lt expect_lte}
  - {does: assert, test: 0* **, names: stopifnot}
  - {does: assert, test: 0*, names: assert_that}
  - {does: assert, test: 0, names: assert_true expect_true checkTrue}
  - {does: assert, test: 0, holds: false, names: expect_false}
  - {does: compare, names: identical setequal near are_equal}
  - {does: compare, operator: report, notes: {tolerance: 2}, names: all.equal all_equal}
  - {does: compare, operator: "!=", names: waldo::compare diffdf}

  - {does: hash, path: 0 files, names: md5sum sha256sum}
  - {does: hash, path: 0 path, defaults: {algorithm: xxh128}, names: hash_file}
  - {does: hash, path: file, contents: 0 object, algorithm: 1 algo, defaults: {algorithm: md5}, names: digest}
  - {does: hash, path: 0 x, names: {"openssl::": md5 sha1 sha256 sha512}}

  # A record of the session is no result.
  - {does: constant, gives: session, names: sessionInfo session_info package_info}
  - {does: constant, gives: session, property: true, names: R.version R.version.string}

  - {does: handle-errors, handler: error, goes-on: true, when: {error: []}, names: options}
  - {does: handle-errors, handler: error, when: {error: []}, names: withCallingHandlers globalCallingHandlers}
  - {does: run, code: 0 expr, lazy: 0 expr, when: {error: []}, names: withCallingHandlers}
  - {does: mark, mark: resumes, names: invokeRestart tryInvokeRestart}
  - {does: mark, mark: errors-off, when: {error: [continue, "null", trim]}, names: tar_option_set}
  - {does: mark, mark: warnings-fail, when: {warn: [2, 3]}, names: options}
  - {does: enter, mark: test, names: test_that}
  - {does: run, code: 1 code, lazy: 1 code, own-scope: true, names: test_that}
  - {does: mark, mark: skips, names: skip skip_on_ci skip_if skip_if_not skip_if_offline exit_file}
  - {does: mark, mark: skips, on-cran: true, names: skip_on_cran}
  - {does: mark, mark: skips, on-cran: true, unless: {cran: [true]}, names: expect_snapshot expect_snapshot_value expect_snapshot_file}
  - {does: mark, mark: snapshot, kept: "{folder}/_snaps/{topic}.md", notes: {value: 0 x}, names: expect_snapshot expect_snapshot_value}
  - {does: read, path: 0 path, names: expect_snapshot_file}
  - {does: mark, mark: snapshot, kept: "{folder}/_snaps/{topic}/{name}", notes: {file: 0 path, name: 1 name}, names: expect_snapshot_file}

  # What runs a suite. `stops` tells whether a failure ends R with an error, where the call does not say.
  - &suite
    does: mark
    mark: suite
    kind: tests
    stops: true
    notes: {path: 0 path pkg input, stop: stop_on_failure, filter: filter, level: error_on}
    names: test_dir test_check test_package
  - {<<: *suite, not-cran: true, names: test_local}
  - {<<: *suite, stops: false, names: test_file test_all run_test_dir}
  - {<<: *suite, stops: false, not-cran: true, names: {"devtools::": test}}
  - {<<: *suite, kind: check, not-cran: true, names: {"devtools::": check}}
  - {<<: *suite, kind: check, stops: false, names: rcmdcheck}
  - {<<: *suite, kind: site, names: render_book build_site render_site quarto_render}
