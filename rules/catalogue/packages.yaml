version: 1
title: Pinned packages (L1)
rules:
  - id: lock-missing
    title: The code uses packages and has no lock
    severity: note
    gates: [locked, complete, in-step]
    blocks: fail
    layer: packages
    why: Without a lock, a reader installs whatever versions are current that day, and packages change their defaults and results. A manifest such as DESCRIPTION or pyproject.toml names packages but fixes no versions.
    remedy: Write a lock in the environment that ran the analysis, with `renv::init()` in R or `uv lock` or `pip freeze` in Python, and commit it.
    failing: {like: [python-l1], files: {requirements.txt: null}}
    passing: {like: [python-l1]}

  - id: lock-broken
    title: A lock cannot be parsed
    severity: error
    gates: [locked, complete, in-step]
    blocks: fail
    layer: packages
    waivable: false
    why: The tool that should install it will refuse it too.
    remedy: Mend the line, restore the file from git history, or write it anew with its own tool.
    failing: {like: [r-l1], files: {renv.lock: '{"R": {"Version": "4.4.2"}, "Packages": {'}}
    passing: {like: [r-l1]}

  - id: lock-unreadable
    title: A lock is a link, is absent from the clone, or is over a limit
    severity: warning
    gates: [locked, complete, in-step]
    blocks: unknown
    layer: packages
    qualifier: incomplete-scan
    waivable: false
    why: A lock is judged by what it holds, and this one could not be read.
    remedy: Commit the file itself, and audit a full clone.
    failing: {like: [r-l1], files: {renv.lock: null}, links: {renv.lock: ../shared-library/renv.lock}}
    passing: {like: [r-l1]}

  - id: lock-empty
    title: A lock lists no package
    severity: note
    gates: [locked, complete, in-step]
    blocks: fail
    layer: packages
    why: The code uses packages, and an empty lock pins none of them.
    remedy: Install the packages, then write the lock again.
    failing: {like: [r-l1], files: {renv.lock: '{"R": {"Version": "4.4.2"}, "Packages": {}}'}}
    passing: {like: [r-l1]}

  - id: lock-include-missing
    title: A list includes a file that cannot be installed
    severity: warning
    gates: [locked, complete, in-step]
    blocks: fail
    layer: packages
    why: pip stops at an include that is absent or that loops, and a list kept outside the repository can change.
    remedy: Commit the included file, or remove the line.
    failing: {like: [python-l1], files: {requirements.txt: "-r base.txt\n"}}
    passing: {like: [python-l1], files: {requirements.txt: "-r base.txt\n", base.txt: "numpy==2.2.1\n"}}

  - id: package-not-pinned
    title: A listed package has no exact version
    severity: note
    gates: [locked]
    blocks: fail
    layer: packages
    why: A range, a branch or a tag gives different code on different days, and a path on one computer gives none on another.
    remedy: Give the package one exact version or a full commit id.
    failing: {like: [python-l1], files: {requirements.txt: "numpy>=2\n"}}
    passing: {like: [python-l1]}

  - id: snapshot-closed
    title: A dated snapshot is on a mirror that has closed
    severity: warning
    gates: [locked]
    blocks: unknown
    layer: packages
    why: The date says which versions were meant, but MRAN closed in 2023 and they can no longer be installed from it.
    remedy: Use the same date on a mirror that is open, as in `options(repos = "https://packagemanager.posit.co/cran/2021-03-01")`.
    failing: {like: [r-l1], files: {renv.lock: null, .Rprofile: 'options(repos = "https://mran.microsoft.com/snapshot/2021-03-01")'}}
    passing: {like: [r-l1], files: {renv.lock: null, .Rprofile: 'options(repos = "https://packagemanager.posit.co/cran/2021-03-01")'}}

  - id: snapshot-in-future
    title: A snapshot's date lies in the future
    severity: warning
    gates: [locked]
    blocks: fail
    layer: packages
    why: Until that day has passed, the versions that belong to it are not settled.
    remedy: Use the date on which the packages of the analysis were installed.
    failing: {like: [r-l1], files: {renv.lock: null, .Rprofile: 'options(repos = "https://packagemanager.posit.co/cran/2201-03-01")'}}
    passing: {like: [r-l1], files: {renv.lock: null, .Rprofile: 'options(repos = "https://packagemanager.posit.co/cran/2021-03-01")'}}

  - id: dependency-not-locked
    title: A locked package needs one that the lock lacks
    severity: note
    gates: [complete]
    blocks: fail
    layer: packages
    why: What is not in the lock is installed at its newest version. Pinning pandas leaves numpy, which does the arithmetic, free to change.
    remedy: Let a tool write the lock, so that it holds the dependencies too.
    failing: {like: [python-l1], files: {requirements.txt: "numpy==2.2.1\npandas==2.2.3\n"}}
    passing: {like: [python-l1], files: {requirements.txt: "numpy==2.2.1\nscipy==1.14.1\n"}}

  - id: dependencies-not-listed
    title: A conda list holds only the packages that were asked for
    severity: note
    gates: [complete]
    blocks: fail
    layer: packages
    why: Conda chooses everything else afresh on each install. A full export can be told by the libraries that Python and R themselves need, such as openssl and zlib, and this list lacks them.
    remedy: Keep this file, and commit beside it the output of `conda env export` (without `--from-history`) or of `conda-lock`.
    failing: {like: [python-l1], files: {requirements.txt: null, environment.yml: "dependencies:\n  - python=3.12.8\n  - numpy=2.2.1\n"}}
    passing: {like: [python-l1], files: {requirements.txt: null, environment.yml: "dependencies:\n  - libzlib=1.3.1\n  - numpy=2.2.1\n  - openssl=3.4.0\n  - python=3.12.8\n"}}

  - id: list-not-installable
    title: A list of packages is a printout that no tool installs
    severity: note
    gates: [locked]
    blocks: fail
    layer: packages
    why: The table that `conda list` prints says what was installed, but a reader has to type it in again to get those versions.
    remedy: Commit the output of `conda env export` in its place.
    failing: {like: [python-l1], files: {requirements.txt: "# Name  Version  Build  Channel\nnumpy  2.2.1  pypi_0  pypi\n"}}
    passing: {like: [python-l1]}

  - id: closure-unknown
    title: A typed list may lack what its packages need
    severity: warning
    gates: [complete]
    blocks: unknown
    layer: packages
    why: The list holds a package whose dependencies are not known, and nothing in it shows that a tool wrote it.
    remedy: Let a tool write the list, such as `pip freeze` or `pip-compile`.
    failing: {like: [python-l1], files: {requirements.txt: "numpy==2.2.1\nlab-tools-of-ours==0.3\n"}}
    passing: {like: [python-l1], files: {requirements.txt: "numpy==2.2.1\n    # via lab-tools-of-ours\nlab-tools-of-ours==0.3\n"}}

  - id: package-not-locked
    title: A package that is needed is not in the lock
    severity: note
    gates: [in-step]
    blocks: fail
    layer: packages
    why: After installing the lock, the code stops at this package, or installs whichever version is current.
    remedy: Add the package with the lock's own tool.
    failing: {like: [r-l1], files: {model.R: "library(lme4)\n"}}
    passing: {like: [r-l1], files: {model.R: "library(stats)\n"}}

  - id: lock-out-of-date
    title: The lock has a version that its manifest rules out
    severity: note
    gates: [in-step]
    blocks: fail
    layer: packages
    why: The manifest changed after the lock was written. Tools then refuse the lock, or choose new versions without saying so.
    remedy: Write the lock again.
    failing: {like: [r-l1], files: {DESCRIPTION: "Package: study\nImports: digest (>= 0.7)\n"}}
    passing: {like: [r-l1], files: {DESCRIPTION: "Package: study\nImports: digest (>= 0.6)\n"}}

  - id: install-overrides-lock
    title: The analysis installs a package over the locked version
    severity: note
    gates: [in-step]
    blocks: fail
    layer: packages
    why: The analysis then runs with a version that the lock does not record.
    remedy: Remove the line, and install from the lock before the analysis runs.
    failing: {like: [r-l1], files: {model.R: "install.packages(\"digest\")\nprint(digest::digest(1))\n"}}
    passing: {like: [r-l1], files: {model.R: "if (!require(digest)) install.packages(\"digest\")\nprint(digest::digest(1))\n"}}

  - id: lock-passed-by
    title: The code runs in another environment than the lock's
    severity: note
    gates: [in-step]
    blocks: unknown
    layer: packages
    why: A temporary or shared environment, or a script's own list of packages, gets whichever versions are newest or at hand.
    remedy: Take this line out, so that the code runs in the project's own environment.
    failing: {like: [r-l1], files: {model.R: "renv::deactivate()\nprint(digest::digest(1))\n"}}
    passing: {like: [r-l1], files: {model.R: "print(digest::digest(1))\n"}}

  - id: outside-library
    title: The code looks for packages in a folder outside the repository
    severity: warning
    gates: [in-step]
    layer: packages
    why: On a machine that has this folder, the results may come from versions that the lock does not record.
    remedy: Take this folder out, and add to the lock whatever the code needs from it.
    failing: {like: [r-l1], files: {model.R: ".libPaths(\"/lab/R/library\")\nprint(digest::digest(1))\n"}}
    passing: {like: [r-l1], files: {model.R: "print(digest::digest(1))\n"}}

  - id: import-from-clone
    title: The code imports from a clone with no fixed commit
    severity: note
    gates: [in-step]
    blocks: fail
    layer: packages
    why: Each run clones whatever the other repository holds that day.
    remedy: Run `git checkout` with a full commit id after cloning, or add the repository as a submodule.
    failing:
      like: [python-l1]
      files:
        tides.py: |
          import os
          os.system("git clone https://example.org/lab/tidefit.git")
          import tidefit
    passing:
      like: [python-l1]
      files:
        tides.py: |
          import os
          os.system("git clone https://example.org/lab/tidefit.git && git -C tidefit checkout <commit>")
          import tidefit

  - id: import-unknown
    title: Nothing is known to supply an import
    severity: note
    gates: [in-step]
    blocks: unknown
    layer: packages
    why: The module is not in the repository, and no locked package has a name like it. It may be a missing file, a missing package, or a locked package under another name.
    remedy: Commit the module if it is your own. Otherwise add the package that supplies it to the lock.
    failing: {like: [python-l1], files: {tides.py: "import tidefit\n"}}
    passing: {like: [python-l1], files: {tides.py: "import tidefit\n", tidefit.py: "DEPTH = 4\n"}}

  - id: optional-package-not-locked
    title: A package that may be used is not in the lock
    severity: warning
    gates: [in-step]
    layer: packages
    why: The analysis may run without it, but can take another path or use another version where it happens to be installed.
    remedy: Add the package to the lock if the results depend on it.
    failing: {like: [r-l1], files: {model.R: "library(MASS)\n"}}
    passing: {like: [r-l1]}

  - id: needs-unknown
    title: There is no lock, and the code may need packages
    severity: note
    gates: [locked, complete, in-step]
    blocks: unknown
    layer: packages
    why: Only code that provably uses nothing but the standard library passes without a lock.
    remedy: Make the file readable and name its packages plainly, or commit a lock.
    failing: {files: {tally.py: "import csv\n", plots.ipynb: '{"cells": ['}}
    passing: {files: {tally.py: "import csv\n"}}

  - id: shelved-code-not-locked
    title: Shelved code needs packages that are not locked
    severity: warning
    layer: packages
    qualifier: uncovered-code
    why: Code in a folder such as legacy/ or examples/ does not lower the level, but the level says nothing of it.
    remedy: Lock its packages too, or remove the code if no result rests on it.
    failing: {like: [python-l1], files: {old/fit.py: "import scipy\n"}}
    passing: {like: [python-l1], files: {old/fit.py: "import numpy\n"}}

  - id: inline-code-not-locked
    title: Code inside a shell script needs packages that are not locked
    severity: warning
    layer: packages
    qualifier: uncovered-code
    why: The code looks like a chore, such as a check of the set-up. It does not lower the level, but the level says nothing of it.
    remedy: Lock its packages too, or move it to a file of its own.
    failing: {like: [python-l1], files: {check.sh: "python - <<EOF\nimport scipy.stats\nt = scipy.stats.t(3)\nprint(t.ppf(0.9))\nEOF\n"}}
    passing: {like: [python-l1], files: {check.sh: "python - <<EOF\nimport numpy\nx = numpy.ones(3)\nprint(x.sum())\nEOF\n"}}

  - id: program-not-locked
    title: A script runs a scientific program that no lock holds
    severity: warning
    layer: packages
    qualifier: uncovered-code
    why: Another version of the program may give other results. The level speaks only for the packages that the code loads.
    remedy: Install the program with conda or pixi, and commit that environment's lock.
    failing: {like: [python-l1], files: {run.sh: "samtools sort reads.sam -o reads.bam\npython fit.py\n"}}
    passing: {like: [python-l1], files: {run.sh: "gzip -d reads.sam.gz\npython fit.py\n"}}

  - id: ado-not-on-path
    title: A Stata command is committed where Stata does not look
    severity: warning
    layer: packages
    why: Stata runs the first copy on its search path, so a reader gets an error, or the version that is installed on their machine.
    remedy: Add the folder with `adopath ++` or `sysdir set PLUS` at the top of the main do-file.
    failing: {files: {main.do: "sysuse auto\nwinsor2 price\n", ado/winsor2.ado: "program winsor2\nend\n"}}
    passing: {files: {main.do: "adopath ++ ado\nsysuse auto\nwinsor2 price\n", ado/winsor2.ado: "program winsor2\nend\n"}}

  - id: main-language-not-analysed
    title: Most of the code is in a language that cannot be analysed
    severity: warning
    gates: [locked, complete, in-step]
    blocks: unknown
    layer: packages
    why: Its packages cannot be seen, so nothing can be said of whether they are pinned.
    remedy: State the version of the language and of each toolbox or library in the README, so that a reader can check them by hand.
    failing: {files: {fit.sps: "DESCRIPTIVES VARIABLES=speed.\n"}}
    passing: {like: [python-l1]}

  - id: language-not-analysed
    title: Some code is in a language that cannot be analysed
    severity: warning
    layer: packages
    qualifier: uncovered-code
    why: The level describes the rest of the code only.
    remedy: State the version of the language and of each toolbox or library in the README, so that a reader can check them by hand.
    failing: {like: [python-l1], files: {check.sps: "DESCRIPTIVES VARIABLES=speed.\n"}}
    passing: {like: [python-l1]}
