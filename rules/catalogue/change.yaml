version: 1
title: Changes since a base
rules:
  - id: level-lowered
    title: The change lowers the level
    severity: error
    layer: code
    waivable: false
    why: The files no longer hold a rung that they held at the commit given with `--base`.
    remedy: Mend what the change broke. The new findings show where.
    failing: {like: [python-l1], later: [{requirements.txt: null}], options: {base: HEAD~1}}
    passing: {like: [python-l1], later: [{README.md: "# Study\n"}], options: {base: HEAD~1}}

  - id: waiver-added
    title: The change adds a waiver
    severity: warning
    layer: code
    waivable: false
    why: A waiver makes a finding go away without mending it, so whoever reviews the change should see it.
    remedy: Check that the waiver is deserved, and that it gives its reason.
    failing: {like: [python-l1], later: [{.reprolint.toml: "exclude = [\"old/\"]\n"}], options: {base: HEAD~1}}
    passing: {like: [python-l1], later: [{.reprolint.toml: "min-level = \"L1\"\n"}], options: {base: HEAD~1}}

  - id: min-level-lowered
    title: The change lowers the required level
    severity: warning
    layer: code
    waivable: false
    why: With a lower `min-level`, faults that were errors pass without notice.
    remedy: Check that the project means to ask less of itself, or restore the setting.
    failing:
      like: [python-l1]
      files: {.reprolint.toml: "min-level = \"L1\"\n"}
      later: [{.reprolint.toml: "min-level = \"L0\"\n"}]
      options: {base: HEAD~1}
    passing:
      like: [python-l1]
      files: {.reprolint.toml: "min-level = \"L0\"\n"}
      later: [{.reprolint.toml: "min-level = \"L1\"\n"}]
      options: {base: HEAD~1}

  - id: check-loosened
    title: The change loosens a check
    severity: warning
    layer: code
    waivable: false
    why: Without `require-preflight`, or with a `command`, `outputs` or comparison that covers less, faults pass that did not before.
    remedy: Check that the project means to ask less of itself, or restore the check.
    failing:
      like: [python-l1]
      files: {.reprolint.toml: "require-preflight = true\n"}
      later: [{.reprolint.toml: null}]
      options: {base: HEAD~1}
    passing: {like: [python-l1], later: [{.reprolint.toml: "require-preflight = true\n"}], options: {base: HEAD~1}}
