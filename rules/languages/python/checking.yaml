# What compares, hashes and tests in Python. docs/architecture.md describes the format.
version: 1
tolerances: rtol rel rel_tol atol abs abs_tol delta decimal places
give-sizes: $shape $size
calls:
  - does: assert
    compares: "=="
    names:
      .: >-
        assert_array_equal assert_approx_equal assert_equal assert_array_max_ulp assert_string_equal assert_frame_equal
        assert_series_equal assert_close assert_identical assertEqual assertListEqual assertDictEqual assertSequenceEqual
        assertMultiLineEqual
  - {does: assert, compares: "==", notes: {rtol: 2, atol: 3}, names: .assert_allclose}
  - {does: assert, compares: "==", notes: {decimal: 2}, names: {.: assert_array_almost_equal assert_almost_equal assertAlmostEqual}}
  - {does: assert, compares: "<", names: .assertLess .assertLessEqual}
  - {does: assert, test: 0, names: .assertTrue}
  - {does: assert, test: 0, holds: false, names: .assertFalse .assertIsNone}
  - {does: assert, test: self, entry: returncode, holds: false, names: .check_returncode}
  - {does: fail, names: pytest.fail}
  - {does: compare, notes: {rtol: 2, atol: 3}, names: {"numpy. torch. jax.numpy. math.": allclose isclose}}
  - {does: compare, names: {"numpy. torch. jax.numpy.": array_equal array_equiv equal, hmac.: compare_digest}}
  - {does: compare, with-owner: true, names: .equals .eq}
  - {does: compare, with-owner: true, operator: differences, names: .compare}
  - {does: compare, operator: lines-that-differ, names: {difflib.: unified_diff context_diff}}
  - {does: compare, operator: differences, names: deepdiff.DeepDiff}
  - {does: compare, of-files: true, names: filecmp.cmp}
  - {does: compare, of-files: true, operator: folders, names: filecmp.dircmp}
  - {does: compare, of-files: true, operator: differences, within: 2 common, result: 1, names: filecmp.cmpfiles}
  - {does: compare, of-files: true, operator: "!=", names: matplotlib.testing.compare.compare_images}
  - {does: tolerate, value: 0 expected, notes: {rel: 1, abs: 2}, names: pytest.approx}

  - {does: hash, contents: 0 data string, object: true, names: {hashlib.: md5 sha1 sha224 sha256 sha384 sha512 blake2b blake2s}}
  - {does: hash, algorithm: 0 name, contents: 1 data, object: true, names: hashlib.new}
  - {does: hash, contents: 0, algorithm: 1, object: true, names: hashlib.file_digest}
  - {does: hash, path: 0 fname, algorithm: 1 alg, defaults: {algorithm: sha256}, names: pooch.file_hash}
  - does: hash
    path: 0 fpath
    expected: 1 md5
    defaults: {algorithm: md5}
    names: {torchvision.datasets.utils.: check_integrity check_md5}
  - {does: feed, names: <hash>.update}
  - {does: about, names: <hash>.hexdigest <hash>.digest}

  # A record of the session is no result.
  - does: constant
    gives: session
    names: platform.platform platform.python_version importlib.metadata.distributions watermark.watermark session_info.show
  - {does: constant, gives: session, property: true, names: sys.version}

  - {does: mark, mark: warnings-fail, when: {0 action: [error]}, names: warnings.simplefilter warnings.filterwarnings}
  - {does: run-tests, exits: exit, defaults: {exits: true}, names: <tests> unittest.main}
  - {does: mark, mark: skips, names: pytest.skip pytest.importorskip pytest.xfail .skipTest}
  - {does: temporary, kind: folder, property: true, names: <fixture>.tmp_path <fixture>.tmpdir}
  - {does: temporary, kind: folder, names: <fixture>.tmp_path_factory.mktemp <fixture>.tmpdir_factory.mktemp}
  - {does: change-folder, path: 0, names: <fixture>.monkeypatch.chdir}
  - {does: set-environment, name: 0, value: 1, names: <fixture>.monkeypatch.setenv}
  # pytest-regressions keeps the baseline in a folder that is named after the test's file.
  - does: mark
    mark: snapshot
    kept: "{folder}/{stem}/{name}.*"
    notes: {value: 0, name: basename}
    names:
      <fixture>.: >-
        dataframe_regression.check data_regression.check num_regression.check ndarrays_regression.check
        file_regression.check image_regression.check
