version: 1
title: The source and the audit (L0)
rules:
  - id: not-versioned
    title: The source has no commit and no deposit
    severity: note
    gates: [versioned]
    blocks: fail
    waivable: false
    why: A reader must be able to get exactly the files that gave the result. A commit or an archived deposit names them; a loose folder does not.
    remedy: Commit the files to git, or deposit them in an archive and give its DOI with `--locator`.
    failing: {like: [python-l1], git: false}
    passing: {like: [python-l1], git: false, options: {locator: "10.5555/0001"}}

  - id: no-remote
    title: The repository has no remote
    severity: warning
    gates: [versioned]
    why: A commit identifies the files, but a reader also needs a place to get them from.
    remedy: Push the repository to a forge, or give the DOI of its deposit with `--locator`.
    failing: {like: [python-l1], remote: false}
    passing: {like: [python-l1]}

  - id: no-licence
    title: No licence was found
    severity: note
    layer: code
    why: Without one, others may not be allowed to use the code and data.
    remedy: Add a LICENSE file, unless the deposit's record gives the licence.
    failing: {files: {fit.R: "print(1)\n"}}
    passing: {files: {fit.R: "print(1)\n", LICENSE: "CC0\n"}}

  - id: no-citation
    title: Nothing says how to cite the work
    severity: note
    layer: code
    why: Those who use the code need to know which paper or deposit to cite.
    remedy: Add a CITATION.cff file, or give the reference in the README.
    failing: {files: {fit.R: "print(1)\n"}}
    passing: {files: {fit.R: "print(1)\n", CITATION.cff: "title: A study\n"}}

  - id: dirty-tree
    title: The audited files differ from the last commit
    severity: warning
    layer: code
    qualifier: dirty-tree
    waivable: false
    why: The level describes files that nobody else can get, and no CI run has seen them.
    remedy: Commit the changes, or audit the last commit with `--rev HEAD`.
    failing: {like: [python-l1], uncommitted: {fit.py: "import numpy\n"}}
    passing: {like: [python-l1], later: [{fit.py: "import numpy\n"}]}

  - id: file-unreadable
    title: A file that could change a gate cannot be read in full
    severity: warning
    layer: code
    qualifier: incomplete-scan
    why: The level rests on what could be read. The rest may need a package or an image that is not pinned.
    remedy: Mend the file, or commit the file itself in place of a link to it.
    failing: {like: [python-l1], files: {plots.ipynb: '{"cells": ['}}
    passing: {like: [python-l1], files: {plots.ipynb: '{"cells": [], "metadata": {}, "nbformat": 4}'}}

  - id: audit-cut-short
    title: A part of the audit stopped at a limit, or at a fault in reprolint
    severity: warning
    layer: code
    qualifier: incomplete-scan
    waivable: false
    why: What lies beyond that point was not judged, so the report may lack findings.
    remedy: Look for a script that calls itself or a generated file, and leave it out with the `exclude` setting.
    failing: {like: [python-l1], files: {run.sh: "step() { step; }\nstep\n"}}
    passing: {like: [python-l1], files: {run.sh: "step() { python fit.py; }\nstep\n"}}

  - id: file-skipped
    title: A file outside the analysis cannot be read
    severity: warning
    layer: code
    why: It changes no gate, but a reader who opens it will meet the same fault.
    remedy: Mend the file or remove it.
    failing: {like: [python-l1], files: {old/plots.ipynb: '{"cells": ['}}
    passing: {like: [python-l1]}

  - id: submodule-not-audited
    title: A submodule's files are not audited
    severity: warning
    layer: code
    qualifier: incomplete-scan
    why: Its commit is recorded, but its code may need packages that the lock lacks, and archives made by a forge leave it out.
    remedy: Audit the submodule on its own, and include its files in any deposit.
    failing: {like: [python-l1], submodules: [solver]}
    passing: {like: [python-l1]}

  - id: below-min-level
    title: The level is lower than the one required
    severity: error
    gates: [versioned, locked, complete, in-step, pinned, restores, not-shadowed, automatic, in-environment, compares, can-fail, observed]
    waivable: false
    why: The command line, the settings or a policy asks for a minimum level.
    remedy: Mend what stands in the way of that level.
    failing: {like: [python-l1], options: {min_level: L2}}
    passing: {like: [python-l1], options: {min_level: L1}}

  - id: settings-unusable
    title: The repository's reprolint settings cannot be used
    severity: error
    layer: code
    waivable: false
    why: A strict audit goes on without them. Any other audit stops.
    remedy: Mend the settings.
    failing: {like: [python-l1], files: {.reprolint.toml: "min_level = 2\n"}, options: {strict: true}}
    passing: {like: [python-l1], files: {.reprolint.toml: "min-level = \"L1\"\n"}, options: {strict: true}}

  - id: settings-shadowed
    title: The settings in pyproject.toml do not count
    severity: warning
    layer: code
    why: Where .reprolint.toml exists, no other settings are read, so a demand such as `min-level` in pyproject.toml is lost.
    remedy: Keep all the settings in one of the two files.
    failing: {like: [python-l1], files: {.reprolint.toml: "version = 1\n", pyproject.toml: "[tool.reprolint]\nmin-level = \"L1\"\n"}}
    passing: {like: [python-l1], files: {pyproject.toml: "[tool.reprolint]\nmin-level = \"L1\"\n"}}

  - id: waiver-unusable
    title: A comment names a rule that does not exist, or that cannot be ignored
    severity: warning
    layer: code
    why: The comment has no effect, though it seems to.
    remedy: Correct the rule's name, or remove the comment.
    failing: {like: [python-l1], files: {plot.py: "import scipy  # reprolint: ignore[package-not-lockd] optional\n"}}
    passing: {like: [python-l1], files: {plot.py: "import scipy  # reprolint: ignore[package-not-locked] optional\n"}}
