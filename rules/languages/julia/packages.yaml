# What loads and installs packages in Julia. docs/architecture.md describes the format.
version: 1
calls:
  - {does: load-package, package: 0, language: python, names: pyimport PyCall.pyimport PythonCall.pyimport}
  - {does: load-package, package: 0, lazy: 0, language: python, names: "@pyimport"}
  - {does: load-package, package: 0, lazy: 0, language: r, names: "@rimport @rlibrary"}
  - {does: load-package, package: 0, language: r, found-by: '(?m)^[^#\n]*?\blibrary\(["'']?([\w.]+)', names: "@R_str reval"}
  - {does: install, specifies: true, notes: {wanted: 0}, names: Pkg.add Pkg.develop Pkg.clone}
  - {does: install, everything: true, names: Pkg.update}
  - {does: install, notes: {typed: 0}, names: "@pkg_str"}
  - {does: collect, names: PackageSpec Pkg.PackageSpec}
  - {does: search-path, path: 0, names: Pkg.activate quickactivate}
  - {does: mark, mark: leaves-lock, outlined: true, when: {temp shared: [true]}, names: Pkg.activate}
  - {does: constant, kind: load-path, property: true, names: LOAD_PATH}
  - {does: search-path, path: 1*, to: 0, names: push! pushfirst!}
  - {does: mark, mark: activates, names: "quickactivate DrWatson.quickactivate @quickactivate"}
  - {does: mark, mark: restores, outlined: true, unless: {manifest: [false]}, names: Pkg.instantiate Pkg.precompile}
  - {does: mark, mark: restores, outlined: true, when: {'0': [instantiate]}, names: "@pkg_str"}
