import pytest

from tests.support import places

FIT = "function b = fit(x)\nb = mean(x);\nend\n"


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({"main.m": "x = zeros(3);\ndisp(x(1));\n"}, "L1"),
        ({"main.m": "addpath('lib');\nb = fit([1 2]);\n", "lib/fit.m": FIT}, "L1"),
        ({"main.m": "setup;\ndisp(rates(2));\n", "setup.m": "rates = [1 2];\n"}, "L1"),
        ({"main.m": "b = regress(y, x);\n"}, "L1"),
        ({"main.m": "b = csminwel(1);\n"}, "L0"),
        ({"main.m": "b = util.fit(1);\n"}, "L0"),
        ({"main.m": "b = util.fit(1);\n", "+util/fit.m": FIT}, "L1"),
        ({"main.m": "m = containers.Map();\ns.a = 1;\ndisp(s.a(1));\n"}, "L1"),
        ({"main.m": "load('fit.mat');\ndisp(res.beta(1));\n"}, "L1"),
        ({"main.m": "x = py.list({1});\ny = py.math.sqrt(2);\n"}, "L1"),
        ({"main.m": "dynare model\n"}, "L0"),
        ({"main.sas": "%macro a; %put 1; %mend;\n%a\nproc means; run;\n"}, "L1"),
        ({"main.sas": '%include "tools.sas";\n%winsor(x)\n', "tools.sas": "%macro winsor(v); %mend;\n"}, "L1"),
        ({"main.sas": "%winsor(x)\n"}, "L0"),
    ],
)
def test_every_function_is_built_in_part_of_a_toolbox_or_committed(audited, files, level):
    report = audited(files)
    assert (report.level, report.gate("in-step").status) == (level, "pass" if level == "L1" else "unknown")


def test_toolboxes_are_named(audited):
    report = audited({"main.m": "b = regress(y, x);\nfmincon(@(v) v, 1);\n"})
    assert [each.name for each in report.packages] == [
        "Optimization Toolbox",
        "Statistics and Machine Learning Toolbox",
    ]
    assert "Optimization Toolbox" in report.gate("in-step").reason


@pytest.mark.parametrize(("name", "code"), [("main.m", "disp(1);\n"), ("main.sas", "proc means; run;\n")])
def test_an_image_for_python_is_no_environment_for_them(audited, name, code):
    assert audited({name: code}, like=["python-l1", "python-image"]).level == "L1"


@pytest.mark.parametrize(
    ("name", "code", "unseeded"),
    [
        ("a.m", "x = rand(3);", True),
        ("a.m", "x = readmatrix('x.csv'); groups = kmeans(x, 3);", True),
        ("a.m", "rand('seed', 1); x = rand(3);", False),
        ("a.m", "rng(1); x = rand(3);", False),
        ("a.m", "rng('shuffle'); x = rand(3);", True),
        ("a.sas", "data a; x = rand('uniform'); run;", True),
        ("a.sas", "data a; call streaminit(7); x = rand('uniform'); run;", False),
        ("a.sas", "data a; x = ranuni(0); run;", True),
    ],
)
def test_seeds(audited, name, code, unseeded):
    assert ("unseeded-rng" in audited({name: code + "\n"}).qualifiers) == unseeded


def test_sas_follows_a_root_into_the_files_that_it_includes(audited):
    main = '%let root = /home/someone/study;\nlibname raw "&root./data";\n%include "&root./code/clean.sas";\n'
    report = audited({"main.sas": main, "code/clean.sas": "data a;\n  set raw.survey;\nrun;\n"})
    assert places(report, "absolute-path") == ["main.sas:1"]
    assert places(report, "missing-input") == ["code/clean.sas:2"]


def test_damaged_code_with_a_name_that_the_parser_made_up(audited):
    assert audited({"main.m": "cleara=; clc;\n',1ºë,0);\n"}).preflight.status == "unknown"


@pytest.mark.parametrize(("data", "status"), [("in.csv", "clear"), ("other.csv", "blocked")])
def test_a_function_of_a_package_is_followed(audited, data, status):
    reader = "function x = table(name)\nx = csvread(name);\nend\n"
    files = {"main.m": "addpath('lib');\nx = lab.io.table('in.csv');\n", "lib/+lab/+io/table.m": reader, data: "1\n"}
    assert audited(files).preflight.status == status


def test_a_name_before_an_equals_sign_is_no_variable(audited):
    assert audited({"main.m": "x = 1:3;\nplot(x, x, LineWidth=2)\n"}).preflight.status == "clear"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ('%let d = data; libname in "&d"; proc means data=in.a;', "clear"),
        ('libname in "&d"; proc means data=in.a;', "unknown"),
        ('libname raw "data"; proc means data=in.a;', "unknown"),
        ("%let d = data; proc import datafile='&d/a.csv';", "blocked"),
        ("""%let d = data; proc import datafile="&d/a.csv" label="it's &d, isn't it";""", "clear"),
        ('data _null_; call symputx(cats("d", 1), "data"); run; proc import datafile="&d1/a.csv";', "clear"),
        ('ods html file="out_&sysdate..html";', "clear"),
    ],
)
def test_sas_must_be_told_its_macros_and_libraries(audited, code, status):
    files = {"main.sas": f"{code} run;\n", "data/a.sas7bdat": "1", "data/a.csv": "1"}
    assert audited(files).preflight.status == status


@pytest.mark.parametrize("setup", ["autoexec.sas", "00_setup.sas"])
def test_a_library_may_come_from_the_session(audited, setup):
    files = {setup: 'libname in "data";\n', "01_fit.sas": "proc means data=in.a; run;\n", "data/a.sas7bdat": "1"}
    assert audited(files).preflight.status == "clear"
