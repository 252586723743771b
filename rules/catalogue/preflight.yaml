version: 1
title: What stops a clean copy
rules:
  - id: absolute-path
    title: The code names a path on one machine
    severity: warning
    layer: code
    why: The path does not exist for anyone else, so the code stops there until it is edited.
    remedy: Write the path from the repository's root, or take it from an argument or a variable of the environment.
    failing: {files: {fit.R: "setwd(\"C:/Users/lab/Desktop/study\")\n"}}
    passing: {files: {fit.R: "setwd(\"analysis\")\n", analysis/README.md: "Notes\n"}}

  - id: missing-input
    title: A file is read that nothing ships or makes
    severity: warning
    layer: data
    why: A clean copy holds only what is committed, and what an earlier step writes, unpacks or downloads.
    remedy: Add the file, or a step that makes or downloads it. If it cannot be shared, name it in the README, say so, and say how to get it.
    failing: {files: {fit.R: "d <- read.csv(\"heights.csv\")\n"}}
    passing: {files: {fit.R: "d <- read.csv(\"heights.csv\")\n", heights.csv: "x\n1\n"}}

  - id: missing-script
    title: A script is called that is not there
    severity: warning
    layer: code
    why: The run stops at the call, and whatever that script computes cannot be checked.
    remedy: Add the script, or take the call out.
    failing: {files: {run.R: "source(\"tables.R\")\n"}}
    passing: {files: {run.R: "source(\"tables.R\")\n", tables.R: "print(1)\n"}}

  - id: called-code-absent
    title: The packages of an absent script cannot be checked
    severity: note
    gates: [in-step]
    blocks: unknown
    qualifier: incomplete-scan
    why: What the lock must hold is known only from the code, and some of the code is not there.
    remedy: Add the script, or take the call out.
    failing: {files: {run.R: "source(\"tables.R\")\n"}}
    passing: {files: {run.R: "source(\"tables.R\")\n", tables.R: "print(1)\n"}}

  - id: missing-output-folder
    title: A file is written into a folder that does not exist
    severity: warning
    layer: code
    why: Git and most archives keep no empty folder, so one that exists on the author's machine is absent from a copy.
    remedy: Make the folder in the code, before the first file goes into it.
    failing: {files: {fit.R: "write.csv(cars, \"tables/t1.csv\")\n"}}
    passing: {files: {fit.R: "dir.create(\"tables\")\nwrite.csv(cars, \"tables/t1.csv\")\n"}}

  - id: data-path-case
    title: A path differs from the committed file in letter case
    severity: warning
    layer: data
    why: Windows and macOS find the file all the same. Linux, and so nearly every container and CI job, does not.
    remedy: Spell the path as the file is named.
    failing:
      files: {fit.R: "d <- read.csv(\"Heights.csv\")\n", heights.csv: "x\n1\n"}
    passing:
      files: {fit.R: "d <- read.csv(\"heights.csv\")\n", heights.csv: "x\n1\n"}

  - id: backslash-path
    title: A path has backslashes
    severity: warning
    layer: code
    why: Only Windows takes a backslash to part folders. Elsewhere it is a letter of the file's name.
    remedy: Write `/` between folders, which works on Windows too.
    failing: {files: {fit.do: "use data\\cars\n", data/cars.dta: "x"}}
    passing: {files: {fit.do: "use data/cars\n", data/cars.dta: "x"}}

  - id: wrong-order
    title: A file is read before the step that writes it
    severity: warning
    layer: code
    why: The file is left over from an earlier run on the author's machine. A clean copy does not have it yet.
    remedy: Run the step that writes it first, by renumbering the scripts or moving the call.
    failing: {files: {1_plot.R: "plot(readRDS(\"fit.rds\"))\n", 2_fit.R: "saveRDS(cars, \"fit.rds\")\n"}}
    passing: {files: {2_plot.R: "plot(readRDS(\"fit.rds\"))\n", 1_fit.R: "saveRDS(cars, \"fit.rds\")\n"}}

  - id: undefined-name
    title: A name is used before anything defines it
    severity: warning
    layer: code
    why: >-
      A fresh session does not have it. It may have come from code that has since changed, from a cell further down, or
      from a line that runs only on one machine.
    remedy: Define it above this line, then run everything from a fresh session.
    failing: {files: {fit.py: "print(total)\ntotal = 1\n"}}
    passing: {files: {fit.py: "total = 1\nprint(total)\n"}}

  - id: syntax-error
    title: The language refuses the file
    severity: warning
    layer: code
    why: Code that does not parse stops the run, in most languages before its first line.
    remedy: Mend the syntax at this line or just above it.
    failing: {files: {fit.R: "x <- c(1, 2\nprint(x)\n"}}
    passing: {files: {fit.R: "x <- c(1, 2)\nprint(x)\n"}}

  - id: needs-a-person
    title: The code waits for a person or needs an editor
    severity: warning
    layer: code
    why: A run that nobody watches cannot answer a prompt or choose a file, and has no editor to ask for its folder.
    remedy: Write the value into the code, or take it from an argument that has a default.
    failing: {files: {fit.py: "draws = int(input(\"Draws: \"))\n"}}
    passing: {files: {fit.py: "draws = 100\n"}}

  - id: not-executable
    title: A script is started by its path, and may not be executed
    severity: warning
    layer: code
    why: >-
      Git records whether a file may be executed, and one that was added on Windows or through a browser may not. A
      clean copy then stops with "Permission denied".
    remedy: Run `git update-index --chmod=+x` on the file and commit, or start it by its interpreter, as in `bash run.sh`.
    failing: {files: {fit.py: "#!/usr/bin/env python3\nprint(1)\n", Makefile: "all:\n\t./fit.py\n"}}
    passing: {files: {fit.py: "#!/usr/bin/env python3\nprint(1)\n", Makefile: "all:\n\tpython3 fit.py\n"}}

  - id: exhibit-without-code
    title: The paper includes a table or figure that no code writes
    severity: note
    layer: code
    why: A reader cannot tell how it was made, and a new run leaves it as it was.
    remedy: Add the code that writes it, or say in the README that it was made by hand.
    failing:
      files:
        fit.R: "writeLines(\"1\", \"table1.tex\")\n"
        paper.tex: "\\input{table1}\n\\input{table2}\n"
    passing:
      files:
        fit.R: "writeLines(\"1\", \"table1.tex\")\n"
        paper.tex: "\\input{table1}\n"
