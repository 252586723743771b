import pytest

from tests.support import L1_GATES, notebook, places, statuses

PROJECT = '[deps]\nCSV = "336ed68f-0bac-5ca0-87d4-7b16caf5d00b"\n'
ENTRY = '[[deps.CSV]]\ndeps = ["Dates"]\ngit-tree-sha1 = "<commit>"\nuuid = "u"\nversion = "0.10.14"\n'
MANIFEST = f'julia_version = "1.10.5"\nmanifest_format = "2.0"\n\n{ENTRY}\n[[deps.Dates]]\nuuid = "d"\n'
LOCKED = {"fit.jl": "using CSV\n", "Project.toml": PROJECT, "Manifest.toml": MANIFEST}


@pytest.mark.parametrize("name", ["Manifest.toml", "JuliaManifest.toml", "Manifest-v1.11.toml", "env/Manifest.toml"])
@pytest.mark.parametrize("text", [MANIFEST, ENTRY.replace("deps.", "")], ids=["format 2", "format 1"])
def test_manifests_lock(audited, name, text):
    assert audited({"fit.jl": "using CSV, Random\n", name: text}).level == "L1"


@pytest.mark.parametrize(
    ("changes", "failing"),
    [
        ({"Manifest.toml": MANIFEST.replace('git-tree-sha1 = "<commit>"', 'path = "/home/someone/CSV"')}, "locked"),
        ({"Manifest.toml": MANIFEST.replace('["Dates"]', '["Parsers"]')}, "complete"),
        ({"Manifest.toml": "<<<<<<< HEAD\n"}, "locked"),
        ({"Manifest.toml": ""}, "locked"),
        ({"Project.toml": f'{PROJECT}GLM = "g"\n'}, "in-step"),
        ({"fit.jl": "function f()\n  @eval import GLM: lm\nend\n"}, "in-step"),
        ({"fit.jl": 'using CSV, Pkg\nfor p in ["CSV", "GLM"]\n  Pkg.add(p)\nend\n'}, "in-step"),
        ({"fit.jl": 'using CSV, Pkg\nPkg.add(name="CSV", version="0.9.0")\n'}, "in-step"),
        ({"fit.jl": "using CSV\nimport Pkg\nPkg.update()\n"}, "in-step"),
        ({"fit.jl": "x = (1 +\nend end ]\nusing GLM\n"}, "in-step"),
        ({"fit.ipynb": notebook("] add GLM", "using CSV", language="julia")}, "in-step"),
        ({"fit.qmd": "```{julia}\nusing GLM\n```\n"}, "in-step"),
    ],
)
def test_what_fails_a_gate(audited, changes, failing):
    assert audited(LOCKED | changes).gate(failing).status == "fail"


@pytest.mark.parametrize(
    ("compat", "holds"),
    [
        *((text, True) for text in ("0.10", "0.9, 0.10.2", "~0.10.3", "0", ">= 0.5", "0.8 - 0.10", "=0.10.14")),
        *((text, False) for text in ("0.9", "1", "0.10.15", "~0.9", "< 0.10", "0.8 - 0.10.13")),
    ],
)
def test_compat_entries(audited, compat, holds):
    report = audited(LOCKED | {"Project.toml": f'{PROJECT}[compat]\nCSV = "{compat}"\n'})
    assert report.gate("in-step").status == ("pass" if holds else "fail")


@pytest.mark.parametrize(
    "changes",
    [
        {"fit.jl": 'include("m.jl")\nusing .Model, CSV\n', "m.jl": "module Model\nend\n"},
        {"fit.jl": "using Study, CSV\n", "src/Study.jl": "module Study\nend\n"},
        {"fit.jl": 'using CSV\ntry\n  using Revise\ncatch\nend\n#= using GLM =#\ns = """\nusing GLM\n"""\n'},
        {"fit.jl": 'using Pkg\nPkg.add("CSV")\nusing CSV\n'},
        {"Manifest.toml": MANIFEST.replace('uuid = "u"', 'repo-rev = "main"\nrepo-url = "https://example.org/C.jl"')},
        {"Project.toml": f'{PROJECT}[workspace]\nprojects = ["a"]\n', "a/Project.toml": PROJECT, "a/b.jl": "using CSV"},
    ],
)
def test_what_passes(audited, changes):
    assert statuses(audited(LOCKED | changes), *L1_GATES) == ["pass"] * 3


def test_a_script_named_like_a_package_does_not_supply_it(audited):
    assert audited({"Plots.jl": "x = 1\n", "fit.jl": "using Plots\n"}).level == "L0"


def test_a_script_is_governed_by_the_project_that_it_activates(audited):
    script = 'import Pkg\nPkg.activate(joinpath(@__DIR__, "..", "model"))\nusing CSV\n'
    assert audited({"run/fit.jl": script, **{f"model/{name}": text for name, text in LOCKED.items()}}).level == "L1"


def test_a_pluto_notebook_locks_itself_alone(audited):
    pluto = f'### A Pluto.jl notebook ###\nusing CSV\nPLUTO_MANIFEST_TOML_CONTENTS = """\n{MANIFEST}"""\n'
    assert places(audited({"book.jl": pluto, "fit.jl": "using CSV\n"}), "lock-missing") == ["fit.jl:1"]


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        ("RUN julia --project -e 'using Pkg; Pkg.instantiate()'", "pass"),
        ("ENV JULIA_PROJECT=/study\nRUN julia -e 'import Pkg; Pkg.instantiate()'", "pass"),
        ("RUN julia -e 'using Pkg; Pkg.activate(\".\"); Pkg.instantiate()'", "pass"),
        ("RUN cd / && julia /study/env/install.jl", "pass"),
        ("RUN julia -e 'include(\"env/install.jl\")'", "pass"),
        ("RUN cd / && julia /study/env/setup.jl", "pass"),
        ("RUN cd / && julia -e 'include(\"env/install.jl\")'", "fail"),
        ("RUN julia -e 'using Pkg; Pkg.instantiate()'", "fail"),
        ("RUN julia -e 'using Pkg; Pkg.add(\"CSV\")'", "fail"),
        ("RUN julia --project -e 'using Pkg; Pkg.instantiate(); Pkg.update()'", "fail"),
    ],
)
def test_instantiate_restores(audited, steps, status):
    recipe = f"FROM julia:1.10.5@<digest>\nWORKDIR /study\nCOPY . .\n{steps}\n"
    install = "using Pkg\nPkg.activate(dirname(@__DIR__))\nPkg.instantiate()\n"
    files = {
        "Dockerfile": recipe,
        "env/install.jl": install,
        "env/setup.jl": 'include(joinpath(@__DIR__, "install.jl"))\n',
    }
    assert audited(LOCKED | files).gate("restores").status == status


@pytest.mark.parametrize(("depot", "status"), [("/study/.julia", "fail"), ("/opt/julia", "pass")])
def test_a_mount_over_the_depot(audited, depot, status):
    recipe = f"""
        FROM julia:1.10.5@<digest>
        ENV JULIA_DEPOT_PATH={depot}
        WORKDIR /study
        COPY *.toml .
        RUN julia --project -e 'using Pkg; Pkg.instantiate()'
    """
    script = 'docker build -t study .\ndocker run -v "$PWD":/study study julia --project fit.jl\n'
    assert audited(LOCKED | {"Dockerfile": recipe, "run.sh": script}).gate("not-shadowed").status == status


@pytest.mark.parametrize(
    ("code", "unseeded"),
    [
        ("x = randn.(1:3)", True),
        ("rng = Xoshiro()\nrand(rng)", True),
        ("rng = Xoshiro(1)\nrand(3)", True),
        ("Random.seed!(time_ns())\nshuffle(1:3)", True),
        ("f(n; rng=Random.default_rng()) = rand(rng, n)\nf(3)", True),
        ("using Turing\nsample(model(), NUTS(), 100)", True),
        ("using Flux\nDense(2 => 3)", True),
        ("module M\nf() = rand()\nend\nM.f()", True),
        ("Random.seed!(1)\nrand(3)", False),
        ("using Random: seed!\nf() = rand()\nseed!(1)\nf()", False),
        ("rng = MersenneTwister()\nRandom.seed!(rng, 1)\nrandn(rng)", False),
        ("using StableRNGs\nf(rng, n) = rand(rng, n)\nf(StableRNG(1), 3)", False),
        ("unused() = rand()", False),
    ],
)
def test_seeds(audited, code, unseeded):
    assert ("unseeded-rng" in audited({"fit.jl": f"using Random\n{code}\n"}).qualifiers) == unseeded


@pytest.mark.parametrize(
    ("code", "loose"),
    [
        ('CSV.read(joinpath(@__DIR__, "..", "data", "held.csv"), DataFrame)', False),
        ('name = "absent"\nCSV.File(datadir("$name.csv"))', True),
        ('@load "data/absent.jld2" x', True),
        ('jldsave("out/fit.jld2"; x)\nload("out/fit.jld2")', False),
        ('open("log.txt", "w") do io\n  write(io, "a")\nend', False),
        ('Downloads.download("https://example.org/a.csv", "a.csv")', True),
        ('readdlm(joinpath(artifact"survey", "a.csv"))', False),
        ('register(DataDep("S", "", "https://example.org/a.csv"))', True),
        (f'register(DataDep("S", "", "https://example.org/a.csv", "{"ab" * 32}"))\nread(datadep"S/a.csv")', False),
    ],
)
def test_inputs(audited, code, loose):
    report = audited({"scripts/fit.jl": code + "\n", "data/held.csv": "a\n"})
    assert ("unchecksummed-data" in report.qualifiers) == loose


def test_absolute_paths(audited):
    report = audited({"fit.jl": 'x = 1\ncd(raw"C:\\Users\\someone\\study")\n'})
    assert places(report, "absolute-path") == ["fit.jl:2"]


@pytest.mark.parametrize(
    "files",
    [
        {"fit.sps": "FREQUENCIES x.\n"},
        {"fit.cpp": "int main() {}\n"},
        {"fit.f90": "program a\nend\n"},
        {"fit.ipynb": notebook("x = 1", language="scala")},
    ],
)
def test_other_languages_are_named_and_never_pass(audited, files):
    report = audited(files)
    assert statuses(report, *L1_GATES) == ["unknown"] * 3
    assert len(places(report, "main-language-not-analysed")) == 1


def test_a_manifest_governs_the_package_that_it_takes_by_its_path(audited):
    files = {
        "Project.toml": f'name = "Own"\n{PROJECT}',
        "src/Own.jl": "module Own\nusing CSV\nend\n",
        "paper/Manifest.toml": f'{MANIFEST}[[deps.Own]]\ndeps = ["CSV"]\npath = ".."\nuuid = "o"\n',
        "paper/plot.jl": "using Own\n",
    }
    assert audited(files).level == "L1"


@pytest.mark.parametrize(
    ("more", "found"), [({}, ["fit.jl:1"]), ({"CondaPkg.toml": '[deps]\nmatplotlib = "==3.9.2"\n'}, [])]
)
def test_the_python_package_behind_a_bridge_needs_a_version_too(audited, more, found):
    report = audited({"fit.jl": "using PyPlot\n", "Manifest.toml": MANIFEST.replace("CSV", "PyPlot")} | more)
    assert (report.level, places(report, "program-not-locked")) == ("L1", found)
