version: 1
title: Verification (L3)
rules:
  - id: no-ci-job
    title: No CI job re-runs the analysis
    severity: note
    gates: [automatic, in-environment, compares]
    blocks: fail
    waivable: false
    why: Pinning records what was used. Only running the analysis again shows that the record is enough to give the same outputs.
    remedy: Commit the outputs, and add a CI job that runs the analysis in the project's environment and compares them. `reprolint fix` writes one.
    failing: {like: [python-l1, python-image]}
    passing: {like: &verified [python-l1, python-image, python-workflow]}

  - id: job-not-automatic
    title: The verification job does not start by itself
    severity: note
    gates: [automatic]
    blocks: fail
    why: A job that has to be started by hand says nothing of the changes made since someone last thought of it.
    remedy: "Start the workflow on a push, a pull request or a schedule, as in `on: [push, pull_request]`."
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: workflow_dispatch
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
                - run: git diff --exit-code results
    passing: {like: *verified}

  - id: analysis-not-run
    title: The CI job runs no analysis code
    severity: note
    gates: [in-environment]
    blocks: fail
    why: Building an image or checking the style of the code does not show that the analysis still gives its outputs.
    remedy: Add a step that runs the analysis in the project's environment.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
    passing: {like: *verified}

  - id: analysis-outside-environment
    title: CI runs the analysis outside the project's environment
    severity: note
    gates: [in-environment]
    blocks: fail
    why: A pass on the CI machine's own software says nothing of the environment that readers are given, and that software changes from week to week.
    remedy: Run the analysis in the project's image, with `docker run` or as the job's `container`.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: pip install -r requirements.txt && python fit.py
                - run: git diff --exit-code results
    passing: {like: *verified}

  - id: no-comparison
    title: The CI job compares no outputs with a baseline
    severity: note
    gates: [compares]
    blocks: fail
    why: A job that only runs the analysis passes whatever numbers come out.
    remedy: Commit the outputs, and end the job with `git diff --exit-code` on their folder. Where numbers may differ slightly, use `reprolint compare --rev HEAD` instead.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
    passing: {like: *verified}

  - id: difference-not-tested
    title: A difference in the outputs does not fail the job
    severity: note
    gates: [compares]
    blocks: fail
    why: The difference is worked out, but the job passes all the same, so a green run shows nothing.
    remedy: Make a difference end the program with a status other than 0, as `stopifnot(same)` or `assert same` does.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
                - run: git diff results
    passing: {like: *verified}

  - id: nothing-regenerated
    title: The compared files are not regenerated first
    severity: note
    gates: [compares]
    blocks: fail
    why: Files that the job has not written again always match what was committed.
    remedy: Run the analysis before the comparison, and compare the files that it writes.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: git diff --exit-code results
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
    passing: {like: *verified}

  - id: outputs-stay-in-container
    title: The new outputs never leave the container
    severity: note
    gates: [compares]
    blocks: fail
    why: A container writes to its own copy of the files. A comparison outside it sees only the committed ones, and always passes.
    remedy: Mount the folder of outputs with `docker run -v`, copy it out with `docker cp`, or compare inside the same container.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: docker run analysis python fit.py
                - run: git diff --exit-code results
    passing: {like: *verified}

  - id: baseline-not-committed
    title: The outputs have no committed baseline
    severity: note
    gates: [compares]
    blocks: fail
    why: Without committed outputs there is nothing to compare with. `git diff` passes in silence over files that git does not track.
    remedy: Commit the outputs, or their checksums, and compare the new ones with those.
    failing: {like: *verified, files: {results/means.csv: null}}
    passing: {like: *verified}

  - id: baseline-overwritten
    title: The job makes both sides of the comparison the same
    severity: note
    gates: [compares]
    blocks: fail
    why: When the job replaces the baseline, or puts the old outputs back, the comparison passes whatever the analysis now gives.
    remedy: Compare straight after the analysis, before anything stages, commits, restores or rewrites the outputs or their baseline.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
                - run: git add results
                - run: git diff --exit-code results
    passing: {like: *verified}

  - id: verification-not-followed
    title: Whether the job compares new outputs cannot be worked out
    severity: note
    gates: [compares]
    blocks: unknown
    why: An audit reads the job and does not run it, so it cannot vouch for a step whose effect is not in the files.
    remedy: Run `reprolint rerun` in the job. It deletes the outputs, runs the analysis and compares them.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - uses: example-lab/rerun@v1
                - run: git diff --exit-code results
    passing: {like: *verified}

  - id: comparer-outdated
    title: The job compares with an old copy of reprolint's comparing script
    severity: note
    gates: [compares]
    why: That copy lets any two numbers below 1e-12 agree, and misses a value that moved to another column, a small change in a count written as 2500000.0, and outputs behind a link.
    remedy: Replace the copy. If you have edited it, delete it and its job first. `reprolint fix` writes the new one.
    failing:
      like: *verified
      files:
        compare_outputs.py: |
          """python3 THIS_FILE [--relative 1e-6] [--absolute 1e-12] BASELINE NEW"""
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: cp -r results /tmp/baseline && docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
                - run: python3 compare_outputs.py /tmp/baseline results
    passing: {like: *verified}

  - id: failure-masked
    title: A failure of the analysis or the comparison does not fail the job
    severity: note
    gates: [can-fail]
    blocks: fail
    why: A job that passes either way is no evidence. If the analysis stops early, the old outputs are compared with themselves.
    remedy: Run this as a plain step of the job, with no `continue-on-error`, `allow_failure` or the like.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
                - run: git diff --exit-code results || true
    passing: {like: *verified}

  - id: comparison-may-be-skipped
    title: The analysis or the comparison runs only under a condition
    severity: note
    gates: [can-fail]
    blocks: unknown
    why: A job passes when its steps are skipped, so a green run may have compared nothing.
    remedy: Remove the condition, or move it from the step to the whole job.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                - run: docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
                - run: git diff --exit-code results
                  if: vars.COMPARE == 'yes'
    passing: {like: *verified}

  - id: outputs-not-compared
    title: Some committed outputs are not compared
    severity: note
    gates: [compares]
    qualifier: partly-verified
    why: A result that the job does not compare can change, or stop being written, while the job stays green.
    remedy: >-
      Compare the other outputs too, or run `reprolint rerun` in the job, which finds them all. A shell loop needs
      `|| exit 1`, or only its last round counts.
    failing:
      like: *verified
      files: {extra.py: "open('extra.csv', 'w').write('1')\n", extra.csv: "1"}
    passing: {like: *verified}

  - id: run-not-seen
    title: The verification job was not seen to pass on this commit
    severity: note
    gates: [observed]
    blocks: unknown
    waivable: false
    why: A job that is only written down has verified nothing. Forges also delete old runs, so one that did pass may no longer be on record.
    remedy: Ask the forge with `--online`, or give saved runs with `--runs FILE`.
    failing: {like: *verified}
    passing: {like: *verified, run: success}

  - id: run-failed
    title: The verification job failed the last time it ran
    severity: warning
    gates: [observed]
    blocks: fail
    waivable: false
    why: The latest attempt to regenerate the outputs of this commit did not pass. An earlier pass does not outweigh it.
    remedy: Read the log of that run, mend what it shows, and run the job again.
    failing: {like: *verified, run: failure}
    passing: {like: *verified, run: success}

  - id: run-of-other-files
    title: The job checks out something other than the commit that started it
    severity: note
    gates: [observed]
    blocks: unknown
    waivable: false
    why: The forge files a run under the commit that started it, whichever files the job went on to use.
    remedy: Remove `ref` and `repository` from the checkout step.
    failing:
      like: *verified
      files:
        .github/workflows/verify.yml: |
          on: push
          jobs:
            verify:
              runs-on: ubuntu-24.04
              steps:
                - uses: actions/checkout@v4
                  with: {ref: v1.0}
                - run: docker build -t analysis .
                - run: docker run -v "$PWD/results:/work/results" analysis python fit.py
                - run: git diff --exit-code results
    passing: {like: *verified, run: success}

  - id: runs-from-file
    title: The run is known from a file, not from the forge
    severity: note
    gates: [observed]
    qualifier: runs-from-file
    waivable: false
    why: Anyone can write a file of runs, so the level is as good as the word of whoever supplied it.
    remedy: Keep the file with the report, and say where it came from.
    failing: {like: *verified, run: success}
    passing: {like: *verified}
