import json

import pytest

from tests.checks.environment.studies import R, workflow
from tests.support import COMMIT, places, statuses

PINNED = '(fetchTarball "https://github.com/NixOS/nixpkgs/archive/<commit>.tar.gz")'
PYTHON = {"fit.py": "import numpy\n"}
LISTED = "mkShell { packages = [ R rPackages.data_table ]; }"
GATES = ("locked", "in-step", "pinned", "restores")


def shell(body, source=PINNED):
    return f"with import {source} {{}};\n{body}\n"


def flake(outputs, inputs='nixpkgs.url = "github:NixOS/nixpkgs/nixos-24.05";'):
    return f"{{\n  inputs = {{ {inputs} }};\n  outputs = {outputs};\n}}\n"


def lock(**inputs):
    original = {"type": "github", "owner": "NixOS", "repo": "nixpkgs", "ref": "nixos-24.05"}
    nodes = {"pkgs": {"locked": {"rev": COMMIT}, "original": original}, "tool": {"locked": {"rev": COMMIT}}}
    nodes["tool"]["inputs"] = {"nixpkgs": "pkgs"}
    return json.dumps({"nodes": {**nodes, "root": {"inputs": {"nixpkgs": "pkgs", **inputs}}}, "root": "root"})


OUTPUTS = (
    f"{{ nixpkgs, ... }}: {{ devShells.x86_64-linux.default = with nixpkgs.legacyPackages.x86_64-linux; {LISTED}; }}"
)
FLAKE = {"flake.nix": flake(OUTPUTS), "flake.lock": lock()}


@pytest.mark.parametrize(
    "body",
    [
        "let r = rWrapper.override { packages = with rPackages; [ data_table ]; }; in mkShell { packages = [ r ]; }",
        "mkShell { buildInputs = with rPackages; [ R data_table ]; }",
        'mkShell { packages = [ R ] ++ map (name: rPackages.${name}) [ "data_table" ]; }',
        "mkShell { packages = builtins.attrValues { inherit R; inherit (rPackages) data_table; }; }",
        "mkShell { packages = [ R ] ++ lib.optionals stdenv.isLinux [ rPackages.data_table ]; }",
        "mkShell { packages = [ R ] ++ import ./nix/list.nix { inherit pkgs; }; }",
        f"mkShell {{ inputsFrom = [ ({LISTED}) ]; }}",
        f"{{ inherit pkgs; shell = {LISTED}; }}",
        'stdenv.mkDerivation rec { name = "s"; own = [ R ]; buildInputs = own ++ [ rPackages.mlr3 ]; }',
    ],
)
def test_ways_to_list_packages(audit, body):
    report = audit(R, {"default.nix": shell(body), "nix/list.nix": "{ pkgs }: [ pkgs.rPackages.data_table ]"})
    assert report.level == "L2"
    assert [(each.name, each.locked) for each in report.packages] == [("data.table", COMMIT)]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("let unused = rPackages.data_table; in mkShell { packages = [ R rPackages.digest ]; }", "fail"),
        ("mkShell { packages = [ R rPackages.digest /* rPackages.data_table */ ]; }", "fail"),
        ("mkShell { packages = [ R rPackages.digest ] ++ lib.optional stdenv.isDarwin rPackages.data_table; }", "fail"),
        ("mkShell { packages = [ R rPackages.digest ] ++ lib.filter f [ rPackages.data_table ]; }", "unknown"),
        ("mkShell { packages = [ R ] ++ lib.filter f [ rPackages.data_table ]; }", "unknown"),
        ("mkShell { packages = [ R rPackages.examplelab ]; }", "unknown"),
    ],
)
def test_a_package_that_is_not_surely_listed(audit, body, status):
    report = audit(R, {"default.nix": shell(body)})
    assert (report.level, report.gate("in-step").status) == ("L0", status)


@pytest.mark.parametrize(
    ("source", "level"),
    [
        ('(fetchGit { url = "https://example.org/nixpkgs"; rev = "<commit>"; })', "L2"),
        ('(fetchTarball { url = "https://example.org/24.05.tar.gz"; sha256 = "<sha256:fit.R>"; })', "L2"),
        ('((import <nixpkgs> {}).fetchFromGitHub { owner = "NixOS"; repo = "nixpkgs"; rev = "<commit>"; })', "L2"),
        ("(import ./nix/sources.nix).nixpkgs", "L2"),
        ("(import ./npins).nixpkgs", "L2"),
        ("(fetchGit (builtins.fromJSON (builtins.readFile ./nix/sources.json)).nixpkgs)", "L2"),
        ('(fetchTarball "https://github.com/rstats-on-nix/nixpkgs/archive/2025-01-27.tar.gz")', "L2"),
        ('(fetchTarball "https://github.com/rstats-on-nix/nixpkgs/archive/r-daily.tar.gz")', "L0"),
        ('(fetchTarball { url = "https://example.org/24.05.tar.gz"; sha256 = ""; })', "L0"),
        ('(fetchGit { url = "https://example.org/nixpkgs"; ref = "master"; })', "L0"),
        (f"(if builtins.pathExists ./x then <nixpkgs> else {PINNED})", "L0"),
        ("<nixpkgs>", "L0"),
    ],
)
def test_sources(audit, source, level):
    pins = {
        "nix/sources.nix": "{ sourcesFile ? ./sources.json }: 1",
        "nix/sources.json": '{"nixpkgs": {"url": "https://example.org/nixpkgs", "rev": "<commit>"}}',
        "npins/sources.json": '{"pins": {"nixpkgs": {"revision": "<commit>"}}, "version": 5}',
    }
    assert audit(R, pins, {"shell.nix": shell(LISTED, source)}).level == level


@pytest.mark.parametrize(
    "body",
    [
        "mkShell { packages = [ R (import <nixpkgs> {}).rPackages.data_table ]; }",
        'mkShell { packages = [ R rPackages.data_table (builtins.getFlake "github:example-lab/tool").default ]; }',
        """mkShell { packages = [ R (rPackages.buildRPackage {
             name = "data.table"; src = fetchGit { url = "https://example.org/dt"; ref = "main"; }; }) ]; }""",
        f'with import {PINNED} {{ overlays = [ (import (fetchTarball "https://example.org/o.tar.gz")) ]; }}; {LISTED}',
    ],
)
def test_one_moving_source_spoils_the_pin(audit, body):
    assert statuses(audit(R, {"shell.nix": shell(body)}), "locked", "pinned") == ["fail", "fail"]


@pytest.mark.parametrize(
    "outputs",
    [
        OUTPUTS,
        f"i: i.utils.lib.eachDefaultSystem (s: {{ devShell = with import i.nixpkgs {{ system = s; }}; {LISTED}; }})",
        f"""{{ nixpkgs, ... }}: let each = f: nixpkgs.lib.genAttrs [ "aarch64-darwin" "x86_64-linux" ]
              (s: f nixpkgs.legacyPackages.${{s}});
            in {{ devShells = each (p: {{ default = with p; {LISTED}; }}); }}""",
        f"""inputs: inputs.utils.lib.mkFlake {{ inherit inputs; }} {{
              perSystem = {{ pkgs, ... }}: {{ devShells.default = with pkgs; {LISTED}; }}; }}""",
        """{ self, nixpkgs, ... }: let pkgs = import nixpkgs { overlays = [ self.overlays.default ]; }; in {
              overlays.default = f: p: { r = f.rWrapper.override { packages = [ p.rPackages.data_table ]; }; };
              devShells.x86_64-linux.default = pkgs.mkShell { packages = [ pkgs.r ]; }; }""",
    ],
)
def test_flakes(audit, outputs):
    inputs = 'nixpkgs.url = "github:NixOS/nixpkgs/nixos-24.05"; utils.url = "github:example-lab/utils";'
    assert audit(R, {"flake.nix": flake(outputs, inputs), "flake.lock": lock(utils="tool")}).level == "L2"


def test_an_input_that_follows_another(audit):
    text = flake(OUTPUTS, 'utils.url = "github:example-lab/utils"; nixpkgs.follows = "utils/nixpkgs";')
    assert audit(R, {"flake.nix": text, "flake.lock": lock(utils="tool", nixpkgs=["utils", "nixpkgs"])}).level == "L2"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"flake.lock": None}, "no usable flake.lock"),
        ({"flake.lock": "[]"}, "no usable flake.lock"),
        ({"flake.lock": lock(nixpkgs=["nixpkgs"])}, "is not fixed in flake.lock"),
        ({"flake.nix": flake(OUTPUTS, 'nixpkgs.url = "github:NixOS/nixpkgs/nixos-25.05";')}, "has changed since"),
    ],
)
def test_a_flake_that_is_not_locked(audit, change, words):
    report = audit(R, FLAKE, change)
    assert report.level == "L0"
    assert places(report, "package-source-not-pinned") == ["flake.nix:2"]
    assert words in report.gate("locked").reason


def test_a_broken_lock_is_an_error(audit):
    report = audit(R, FLAKE, {"flake.lock": "{\n<<<<<<< HEAD\n"})
    assert (report.level, places(report, "lock-broken")) == ("L0", ["flake.lock:2"])


def test_a_default_that_the_flake_replaces_is_no_fault(audit):
    outputs = "{ nixpkgs, ... }: { devShell.x86_64-linux = import ./shell.nix { pkgs = import nixpkgs {}; }; }"
    files = {"flake.nix": flake(outputs), "shell.nix": f"{{ pkgs ? import <nixpkgs> {{}} }}: with pkgs; {LISTED}"}
    report = audit(R, FLAKE, files)
    assert report.level == "L2"
    assert not [each for each in report.findings if "source-not-pinned" in each.rule]


def test_python_packages_bring_their_dependencies(audit):
    body = "(python312.withPackages (ps: with ps; [ pandas pytorch ])).env"
    assert audit({"fit.py": "import numpy, torch\n", "shell.nix": shell(body)}).level == "L2"


def test_devenv(audit):
    text = "{ pkgs, ... }: { packages = [ pkgs.python3Packages.numpy ]; languages.python.enable = true; }"
    assert audit(PYTHON, {"devenv.nix": text, "devenv.lock": lock()}).level == "L2"


@pytest.mark.parametrize(
    ("hook", "wanted", "status"),
    [
        ("pip install -r requirements.txt", "numpy==2.2.1", "pass"),
        ("pip install -r requirements.txt", "numpy>=2", "fail"),
        ("pip install -r requirements.txt; pip install seaborn", "numpy==2.2.1", "fail"),
        ("echo ready", "numpy==2.2.1", "fail"),
    ],
)
def test_hooks(audit, hook, wanted, status):
    body = f"mkShell {{ packages = [ python3 ];\n shellHook = ''\n {hook}\n''; }}"
    report = audit(PYTHON, {"shell.nix": shell(body), "requirements.txt": wanted})
    assert statuses(report, "pinned", "restores") == ["pass", status]
    assert places(report, "shell-installs-unlocked") == (["shell.nix:4"] if status == "fail" and "pip" in hook else [])


def test_poetry2nix_builds_the_lock(audit):
    files = {
        "shell.nix": shell("(poetry2nix.mkPoetryEnv { projectDir = ./.; }).env"),
        "poetry.lock": '[[package]]\nname = "numpy"\nversion = "2.2.1"\n[metadata]\nlock-version = "2.0"\n',
    }
    report = audit(PYTHON, files)
    assert (report.level, report.gate("restores").reason) == ("L2", "shell.nix builds poetry.lock")


@pytest.mark.parametrize("body", ["mkShell { packages = [ texliveFull ]; }", "mkShell { packages = f 1; }"])
def test_a_shell_without_the_language_lifts_nothing(audit, body):
    assert audit({"fit.py": "import json\n", "shell.nix": shell(body)}).level == "L1"


@pytest.mark.parametrize(
    "text",
    [
        "let f = x: f (f x); in f 1",
        "let a = a; in a",
        "import ./shell.nix",
        "let d = l: l ++ l; in " + "d (" * 60 + "[ 1 ]" + ")" * 60,
        "mkShell { packages = [ R ",
        "",
    ],
)
def test_files_that_cannot_be_worked_out(audit, text):
    assert audit(R, {"shell.nix": text}).level == "L0"


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (["nix develop -c Rscript fit.R"], "pass"),
        (["nix --option a b develop .#default --command bash -c 'Rscript fit.R'"], "pass"),
        (["nix-shell --pure --run 'Rscript fit.R'"], "pass"),
        (["nix-shell -p R rPackages.data_table --run 'Rscript fit.R'"], "fail"),
        (["nix develop -c true", "Rscript fit.R"], "fail"),
        (["nix develop -c docker run -v $PWD:/w -w /w r-base Rscript fit.R"], "fail"),
        (["nix develop github:example-lab/other -c Rscript fit.R"], "unknown"),
        (["nix develop --override-input nixpkgs nixpkgs/master -c Rscript fit.R"], "unknown"),
        (["nix flake update", "nix develop -c Rscript fit.R"], "unknown"),
    ],
)
def test_jobs(audit, lines, status):
    report = audit(R, FLAKE, {"shell.nix": shell(LISTED)}, workflow(*lines))
    assert statuses(report, "in-environment", "compares", "can-fail") == [status, "pass", "pass"]


@pytest.mark.parametrize(
    ("first", "status"),
    [
        ("cat default.nix", "pass"),
        ("sed -i s/a/b/ default.nix", "unknown"),
        ("cp newest.txt default.nix", "unknown"),
        ("Rscript -e 'rix::rix(r_ver = \"bleeding-edge\", overwrite = TRUE)'", "unknown"),
    ],
)
def test_a_job_that_writes_the_nix_file_anew_may_run_in_another_environment(audit, first, status):
    files = {"default.nix": shell(LISTED), "newest.txt": "{}"}
    report = audit(R, files, workflow(first, "nix-shell --run 'Rscript fit.R'"))
    assert report.gate("in-environment").status == status


def test_an_action_can_enter_the_shell_for_later_steps(audit):
    action = "v4\n      - uses: nicknovitski/nix-develop@v1\n"
    report = audit(R, FLAKE, {path: text.replace("v4\n", action) for path, text in workflow("Rscript fit.R").items()})
    assert statuses(report, "in-environment", "compares", "can-fail") == ["pass"] * 3


def test_nix_run_follows_the_program(audit):
    outputs = """{ nixpkgs, ... }: with nixpkgs.legacyPackages.x86_64-linux; {
      packages.x86_64-linux.default = writeShellApplication {
        name = "fit"; runtimeInputs = [ R rPackages.data_table ]; text = "Rscript fit.R"; }; }"""
    report = audit(R, FLAKE, {"flake.nix": flake(outputs)}, workflow("nix run"))
    assert statuses(report, "in-environment", "compares", "can-fail") == ["pass"] * 3


@pytest.mark.parametrize(
    ("last", "status"), [("diff result/fit.txt results/fit.txt", "pass"), ("git diff --exit-code results", "fail")]
)
def test_a_build_runs_in_the_environment_but_leaves_the_checkout_alone(audit, last, status):
    body = """stdenv.mkDerivation { name = "fit"; src = ./.; buildInputs = [ R rPackages.data_table ];
      buildPhase = "Rscript fit.R"; installPhase = "mkdir $out; cp results/fit.txt $out/"; }"""
    report = audit(R, {"default.nix": shell(body)}, workflow("nix-build", last))
    assert statuses(report, "in-environment", "compares") == ["pass", status]


def test_layers_name_the_commit(audit):
    report = audit(R, FLAKE)
    reasons = {layer.id: layer.reason for layer in report.layers if layer.status == "pinned"}
    assert reasons["system"] == f"fixed by nixpkgs at {COMMIT[:7]}"
    assert reasons["runtime"] == f"R is fixed by nixpkgs at {COMMIT[:7]}"
    assert f"flake.nix: 1 package from nixpkgs at {COMMIT[:7]}" in report.gate("locked").reason


def test_a_hook_that_installs_for_another_language(audit):
    body = LISTED.replace("; }", '; shellHook = "pip install radian"; }')
    assert places(audit(R, {"shell.nix": shell(body)}), "shell-installs-unlocked") == ["shell.nix:2"]


def test_code_that_installs_its_own_packages_still_needs_the_language(audit):
    code = {"fit.R": 'groundhog::groundhog.library("dplyr", "2024-06-01")\n'}
    assert audit(code, {"shell.nix": shell("mkShell { packages = [ uv ] ++ f 1; }")}).level == "L1"


def test_uv2nix_builds_the_lock(audit):
    outputs = """{ nixpkgs, uv2nix, ... }: let
        pkgs = nixpkgs.legacyPackages.x86_64-linux;
        workspace = uv2nix.lib.workspace.loadWorkspace { workspaceRoot = ./.; };
        overlay = workspace.mkPyprojectOverlay { sourcePreference = "wheel"; };
        set = (pkgs.callPackage uv2nix.build.packages { python = pkgs.python312; }).overrideScope overlay;
      in { devShells.x86_64-linux.default = pkgs.mkShell {
        packages = [ (set.mkVirtualEnv "study" workspace.deps.all) ]; }; }"""
    files = {
        "flake.nix": flake(outputs),
        "flake.lock": lock(uv2nix="tool"),
        "uv.lock": 'version = 1\n[[package]]\nname = "numpy"\nversion = "2.2.1"\nsource = { registry = "x" }\n',
    }
    assert audit(PYTHON, files).gate("restores").reason == "flake.nix builds uv.lock"
