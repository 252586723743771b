name: reprolint
description: Tells how reproducible a research repository is, and what a pull request does to that
author: The reprolint authors
branding:
  icon: repeat
  color: green

inputs:
  path:
    description: The folder to audit.
    default: .
  min-level:
    description: L0, L1, L2 or L3. A lower level fails the step, also on a pull request.
    default: ""
  require-preflight:
    description: true fails the step when a clean copy would stop, also on a pull request.
    default: "false"
  strict:
    description: true ignores the repository's own waivers.
    default: "false"
  policy:
    description: A policy file to hold the repository to.
    default: ""
  compare:
    description: true compares a pull request with its base, so that older errors do not fail it.
    default: "true"
  online:
    description: true asks GitHub whether the verification job passed, which L3 needs.
    default: "true"
  sarif:
    description: true writes a SARIF report outside the workspace. A file name writes it there.
    default: "false"
  comment:
    description: true keeps the report in one comment on the pull request. It needs `pull-requests` to be `write`.
    default: "false"
  token:
    description: Reads the runs, fetches the base and writes the comment.
    default: ${{ github.token }}
  python:
    description: The Python to install from, 3.11 or newer. By default one is looked for.
    default: ""

outputs:
  level:
    description: none, L0, L1, L2 or L3.
    value: ${{ steps.audit.outputs.level }}
  qualifiers:
    description: The level's qualifiers, separated by commas.
    value: ${{ steps.audit.outputs.qualifiers }}
  preflight:
    description: clear, blocked or unknown.
    value: ${{ steps.audit.outputs.preflight }}
  report:
    description: The path of the JSON report.
    value: ${{ steps.audit.outputs.report }}
  sarif:
    description: The path of the SARIF report, if one was asked for.
    value: ${{ steps.audit.outputs.sarif }}
  runs:
    description: The path of the CI runs that were seen, if any, in the form that `reprolint --runs` reads.
    value: ${{ steps.audit.outputs.runs }}

runs:
  using: composite
  steps:
    - name: Install reprolint
      id: install
      shell: bash
      env:
        INPUT_PYTHON: ${{ inputs.python }}
      run: bash "$GITHUB_ACTION_PATH/reprolint/action/find-python.sh" "$GITHUB_ACTION_PATH/reprolint/action/install.py"
    - name: Audit
      id: audit
      shell: bash
      env:
        REPROLINT_PYTHON: ${{ steps.install.outputs.python }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_MIN_LEVEL: ${{ inputs.min-level }}
        INPUT_REQUIRE_PREFLIGHT: ${{ inputs.require-preflight }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_COMPARE: ${{ inputs.compare }}
        INPUT_ONLINE: ${{ inputs.online }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_COMMENT: ${{ inputs.comment }}
        GITHUB_TOKEN: ${{ inputs.token }}
        GH_TOKEN: ""
        # Windows would otherwise prefer a git.exe in the workspace.
        NoDefaultCurrentDirectoryInExePath: "1"
      # -I keeps the workspace and PYTHONPATH off the import path.
      run: '"$REPROLINT_PYTHON" -I -X utf8 -m reprolint.action'
