# What fetches data in Stata. docs/architecture.md describes the format.
version: 1
calls:
  - does: download
    name: 0
    from: Stata Press
    remedy: >-
      Commit a copy. Or run `datasignature` once, and after loading the data put `datasignature` and `assert
      r(datasignature) == "..."` with what it printed.
    names: webuse
  - {does: download, name: 0, target: 1, only: '^(https?|ftp)://', names: copy}
  - does: download
    name: 0
    from: Boston College
    remedy: >-
      Commit a copy. Or run `datasignature` once, and after loading the data put `datasignature` and `assert
      r(datasignature) == "..."` with what it printed.
    names: bcuse
  - does: download
    name: 0
    from: FRED
    remedy: >-
      Commit a copy. Or run `datasignature` once, and after loading the data put `datasignature` and `assert
      r(datasignature) == "..."` with what it printed.
    names: freduse import_fred
  - does: download
    name: indicator
    from: the World Bank
    remedy: >-
      Commit a copy. Or run `datasignature` once, and after loading the data put `datasignature` and `assert
      r(datasignature) == "..."` with what it printed.
    names: wbopendata
  - does: download
    name: indicators
    from: the World Inequality Database
    remedy: >-
      Commit a copy. Or run `datasignature` once, and after loading the data put `datasignature` and `assert
      r(datasignature) == "..."` with what it printed.
    names: wid
