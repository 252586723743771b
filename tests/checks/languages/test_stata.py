import pytest

from tests.support import L1_GATES, notebook, places, statuses

ADO = "program winsor2\nend\n"
MIRROR = "https://raw.githubusercontent.com/labordynamicsinstitute/ssc-mirror/2024-05-01/fmwww.bc.edu/repec/bocode"


@pytest.mark.parametrize(
    "code",
    [
        "qui reg price mpg\nsu price, d\nbys rep78: egen m = mean(price)\ntw (sc price mpg), scheme(s1mono)",
        "* reghdfe y x\n/* esttab /* nested */ coefplot */ // outreg2\nlist",
        "* a comment that goes on ///\n  reghdfe y x\nlist",
        "regress price ///\n  winsor2 /*\n*/ esttab",
        '#delimit ;\nregress price\n  winsor2;\n* note\n esttab;\ndisplay "a; coefplot";\n#delimit cr\nlist',
        'display `"say "x: reghdfe" "\'\nlocal url "http://example.org" // esttab',
        "program define mine\n  summarize `1'\nend\nmine price",
        "input str8 name\nesttab\nend\nmata:\nreal scalar f(x) {\n  if (x) foo(x)\n}\nend\nlist",
        "mata {\n  for (i=1; i<2; i++) {\n    foo(i)\n  }\n  bar()\n}\nlist",
        "putdocx textblock begin\nThese results are new.\nputdocx textblock end",
        "foreach c in regress logit {\n  `c' foreign mpg\n}",
        "display " + '`"' * 200,
        "if `: word count `names''>1 list",
        "list\nexit\nNotes for later",
    ],
)
def test_official_commands_need_nothing(audited, code):
    assert audited({"main.do": code + "\n"}).level == "L1"


@pytest.mark.parametrize(
    ("code", "package"),
    [
        ("cap noi qui xi: reghdfe y x", "reghdfe"),
        ("by id, sort: winsor2 x", "winsor2"),
        ("svy, subpop(a): oaxaca y x", "oaxaca"),
        ("mi estimate, post: gologit2 y x", "gologit2"),
        ('if `n\' > 1 & "$a" == "b" esttab using t.tex', "estout"),
        ("if a {\nlist\n}\nelse {\n  coefplot\n}", "coefplot"),
        ("egen q = xtile(y), n(4)", "egenmore"),
        ("set scheme plotplain", "blindschemes"),
        ("mata: x = mm_quantile(y)", "moremata"),
        ("local estimator ivreg2\n`estimator' y (x = z)", "ivreg2"),
        ("#d ;\nforeach y in a b {;\n  binscatter `y' x;\n};", "binscatter"),
        ("* reads data/*.dta\nrdplot y x", "rdrobust"),
        ("foreach p in unique mdesc {\n  ssc install `p'\n}", "mdesc"),
        ("exit\nreghdfe y x", "reghdfe"),
        ("net install st0085_2", "estout"),
    ],
)
def test_community_commands_are_found(audited, code, package):
    report = audited({"main.do": code + "\nsummarize\n"})
    assert report.gate("locked").status == "fail"
    assert package in next(each.message for each in report.findings if each.rule == "lock-missing")


@pytest.mark.parametrize("code", ["frobnicate price", "$estimator price mpg", "input x\n1\nesttab"])
def test_a_command_that_is_in_no_table_is_never_passed(audited, code):
    report = audited({"main.do": f"sysuse auto\n{code}\n"})
    assert statuses(report, *L1_GATES) == ["unknown"] * 3
    assert places(report, "needs-unknown") == ["main.do:2"]


def test_a_command_that_a_setup_file_installs_is_a_package(audited):
    report = audited({"setup.do": "ssc install frobnicate\n", "main.do": "frobnicate price\n"})
    assert places(report, "lock-missing") == ["main.do:1"]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_files_as_windows_and_old_macs_save_them(audited, encoding, end):
    text = end.join(["* Año", 'label var x "café" ///', "  , replace", "reghdfe y x"])
    assert places(audited({"MAIN.DO": text.encode(encoding)}), "lock-missing") == ["MAIN.DO:4"]


@pytest.mark.parametrize(
    "setup",
    [
        'adopath ++ "libs/stata"',
        'global root "C:\\Users\\someone\\study"\nsysdir set PLUS "$root\\libs\\stata"',
        'local here : pwd\nadopath + "`here\'/libs/stata/"',
        'ieboilstart, version(15) adopath("${project}/libs/stata", strict)',
        "cd libs/stata",
        'local files : dir "$root/libs/stata/w" files "*.ado"\nforeach f of local files {\nrun "$root/stata/w/`f\'"\n}',
    ],
)
def test_committed_commands_lock_where_stata_finds_them(audited, setup):
    files = {"main.do": f"{setup}\ndo code/fit\n", "code/fit.do": "winsor2 x\n", "libs/stata/w/winsor2.ado": ADO}
    assert audited(files | {"libs/stata/i/ieboilstart.ado": "program ieboilstart\nend\n"}).level == "L1"


@pytest.mark.parametrize("setup", ["", 'adopath + "c:/ado/plus"'])
def test_committed_commands_that_stata_would_not_find(audited, setup):
    report = audited({"main.do": f"{setup}\nwinsor2 x\n", "ado/plus/w/winsor2.ado": ADO})
    assert report.level == "L1"
    assert places(report, "ado-not-on-path") == ["main.do:2"]


@pytest.mark.parametrize("setup", ["", "adopath ++ ado"])
def test_an_empty_ado_file_pins_nothing(audited, setup):
    assert audited({"main.do": f"{setup}\nwinsor2 x\n", "ado/winsor2.ado": "\n"}).level == "L0"


def test_a_copy_that_stata_would_not_find_does_not_pin_what_the_code_installs(audited):
    files = {"main.do": "cap which winsor2\nif _rc ssc install winsor2\nwinsor2 x\n", "ado/winsor2.ado": ADO}
    assert audited(files).level == "L0"


def test_a_setup_file_counts_for_the_files_that_are_run_by_hand_after_it(audited):
    files = {"setup.do": "run libs/winsor2.ado\n", "libs/winsor2.ado": ADO, "code/fit.do": "winsor2 x\n"}
    assert audited(files).level == "L1"


def test_a_search_path_does_not_reach_another_study(audited):
    files = {"a/main.do": "adopath ++ ado\nwinsor2 x\n", "a/ado/winsor2.ado": ADO, "b/main.do": "winsor2 x\n"}
    assert places(audited(files), "lock-missing") == ["b/main.do:1"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("estout", ["pass", "pass", "pass"]),
        ("reghdfe y x", ["pass", "fail", "pass"]),
        ("esttab", ["pass", "pass", "fail"]),
        ("frobnicate", ["pass", "pass", "unknown"]),
        ("ssc install estout, replace\nestout", ["pass", "pass", "fail"]),
        ("cap which estout\nif _rc ssc install estout, replace\nestout", ["pass", "pass", "pass"]),
        ("adoupdate, update\nestout", ["pass", "pass", "fail"]),
    ],
)
def test_gates_under_committed_commands(audited, code, expected):
    files = {f"ado/{name[0]}/{name}.ado": f"program {name}\nend\n" for name in ("estout", "reghdfe")}
    assert statuses(audited({"main.do": f"sysdir set PLUS ado\n{code}\n", **files}), *L1_GATES) == expected


def test_the_projects_own_commands_are_analysis_code(audited):
    files = {"main.do": "adopath + programs\nfit\n", "programs/fit.ado": "program fit\n  reghdfe y x\nend\n"}
    assert places(audited(files), "lock-missing") == ["programs/fit.ado:2"]


@pytest.mark.parametrize(
    ("installs", "level"),
    [
        (f"foreach p in ftools reghdfe {{\n  net install `p', from({MIRROR}/r)\n}}", "L1"),
        (f"net from {MIRROR}/r\nnet install reghdfe", "L0"),
        ("ssc2 install ftools, date(2024-05-01)\nssc2 install reghdfe, date(2024-05-01)", "L1"),
        (f"net install reghdfe, from({MIRROR}/r)\nssc install ftools", "L0"),
    ],
)
def test_a_dated_mirror_locks_what_is_installed_from_it(audited, installs, level):
    assert audited({"main.do": f"{installs}\nreghdfe y x\n"}).level == level


def test_committed_commands_leave_an_image_nothing_to_install(audited):
    recipe = "FROM dataeditors/stata18@<digest>\nCOPY . /project\nWORKDIR /project\nCMD stata-mp -b do main.do\n"
    assert audited({"main.do": "winsor2 x\n", "winsor2.ado": ADO, "Dockerfile": recipe}).level == "L2"


def test_version_records_the_runtime(audited):
    layer = next(each for each in audited({"main.do": "version 16.1\nlist\n"}).layers if each.id == "runtime")
    assert layer.status == "partial"
    assert "16.1" in layer.reason


@pytest.mark.parametrize(
    ("code", "unseeded"),
    [
        ("gen u = runiform()", True),
        ("gen u = runiform()\nset seed 1", True),
        ("set sortseed 1\nsample 10", True),
        ("regress y x, vce(bootstrap, reps(50))", True),
        ("mi impute chained (regress) x = y, add(5)", True),
        ('local s = clock(c(current_time), "hms")\nset seed `s\'\nbsample', True),
        ("set seed $seed\ngen u = rnormal(0, 1)", False),
        ("bootstrap, reps(50) seed(1): regress y x\nbsample", False),
        ("regress y x, vce(boot, seed(1))", False),
        ('display "runiform()"\nprogram unused\n  bsample\nend', False),
    ],
)
def test_seeds(audited, code, unseeded):
    assert ("unseeded-rng" in audited({"main.do": code + "\n"}).qualifiers) == unseeded


def test_a_master_file_seeds_what_it_runs(audited):
    master = 'global code "/Users/someone/study/code"\nset seed 1\ndo "$code/Draw.do"\n'
    report = audited({"master.do": master, "code/draw.do": "bsample\n"})
    assert "unseeded-rng" not in report.qualifiers
    assert places(report, "absolute-path") == ["master.do:1"]


@pytest.mark.parametrize(
    ("code", "loose"),
    [
        ("use data/held, clear", False),
        ('use y x if y > 0 using "$data\\held.dta"', False),
        ('use "$data/absent", clear', True),
        ("merge 1:1 id using data/absent, nogen", True),
        ('import delim "data/absent.csv"', True),
        ("use data/held\nsave data/clean, replace\nuse data/clean", False),
        ("tempfile t\nsave `t'\nappend using `t'", False),
        ("sysuse auto", False),
        ("webuse nlswork", True),
        ('copy "https://example.org/a.csv" a.csv', True),
        ("use https://example.org/a.dta\ndatasignature confirm", False),
        ('webuse nlswork\ndatasignature\nassert r(datasignature) == "74:12(71728):3831085005:1395876116"', False),
        ("use data/absent\ndatasignature set\ndatasignature confirm", True),
    ],
)
def test_inputs(audited, code, loose):
    files = {"master.do": 'global data "data"\ndo fit.do\n', "fit.do": code + "\n", "data/held.dta": "x"}
    assert ("unchecksummed-data" in audited(files).qualifiers) == loose


def test_an_unquoted_working_folder_is_an_absolute_path(audited):
    assert places(audited({"main.do": "list\ncd D:\\Dropbox\\study\n"}), "absolute-path") == ["main.do:2"]


def test_notebooks_documents_and_python_blocks(audited):
    files = {
        "a/fit.ipynb": notebook("sysuse auto", "reghdfe y x", language="stata"),
        "b/fit.qmd": "```{stata}\nesttab\n```\n",
        "c/fit.do": "python:\nfrom sfi import Data\nimport numpy\nend\n",
    }
    assert {use.name for use in audited(files).packages} == {"reghdfe", "estout", "numpy"}


def test_a_comment_left_open_at_the_foot_holds_no_commands(audited):
    assert audited({"main.do": "list\n/*** Notes\nwhat happened here?\n"}).level == "L1"


def test_a_package_that_is_a_do_file_supplies_its_commands(audited):
    files = {"lib/stata.trk": "", "lib/s/spec.do": "program specchart\nend\n"}
    assert audited({**files, "main.do": 'include "lib/s/spec.do"\nspecchart x\n'}).level == "L1"


@pytest.mark.parametrize(("code", "level"), [("list", "L1"), ("mine", "L0")])
def test_a_personal_ado_file_counts_only_if_it_is_used(audited, code, level):
    files = {"ado/personal/mine.ado": "program mine\nreghdfe y x\nend\n"}
    assert audited({**files, "main.do": f'sysdir set PERSONAL "ado/personal"\n{code}\n'}).level == level


def test_a_command_is_not_shown_as_a_function(audited):
    assert audited({"main.do": "regress price mpg\n"}).layer("numerics").reason.startswith("regress depends")


@pytest.mark.parametrize(("names", "level"), [(["esttab"], "L0"), (["esttab", "estout"], "L1")])
def test_a_command_needs_the_file_that_does_its_work(audited, names, level):
    files = {f"ado/e/{name}.ado": f"program {name}\nend\n" for name in names}
    assert audited({"main.do": "sysdir set PLUS ado\nesttab\n", **files}).level == level


@pytest.mark.parametrize(("first", "status"), [('mata: mkdir("out")', "clear"), ("", "blocked")])
def test_mata_makes_a_folder(audited, first, status):
    assert audited({"main.do": f"{first}\nsysuse auto\nsave out/auto, replace\n"}).preflight.status == status


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("log using a\nlog using b", "unknown"),
        ("log using a\nlog using b, name(b)\nlog close b\nlog close", "clear"),
        ("log using a\ncapture log close\nlog using b", "clear"),
        ("log using a, name(a)\nlog close _all\nlog close _all\nlog using b, name(a)", "clear"),
        ("log close", "unknown"),
        ("foreach y in 1 2 {\ntempfile d`y'\nsave `d`y''\n}\nuse `d1'", "clear"),
        ("mkdir out\nrmdir out\nmkdir out", "clear"),
        ('capture confirm file "data"\nif _rc mkdir "data"', "clear"),
        ("mkdir data", "unknown"),
        ("capture mkdir data\nmkdir out", "clear"),
        ("save work\nsave work", "unknown"),
        ("save work\nsave work, replace\nerase work.dta", "clear"),
        ("erase work.dta", "unknown"),
        ("use `clean', clear", "unknown"),
        ('global file data/a\nuse "$fil"', "unknown"),
        ('global file data/a\nuse $file `if\'\nsave "$none", replace', "clear"),
        ("global d data\nmacro drop _all\nuse $d/a", "blocked"),
        ("global d data\nmacro drop e\nuse $d/a", "clear"),
    ],
)
def test_everyday_stops(audited, code, status):
    assert audited({"main.do": f"{code}\n", "data/a.dta": "1"}).preflight.status == status


@pytest.mark.parametrize(
    "code",
    [
        'etable, export("t.tex", replace)',
        "dtable x, by(y) export(t.tex)",
        'iebaltab x, grpvar(y) savetex("t")',
        'program own\nsyntax using/\nesttab using "`using\'"\nend\nown using t.tex',
        "program own\nsyntax using\nesttab `using'\nend\nown using t.tex",
        'program own\nsyntax, OUTfile(string)\nesttab using "`outfile\'"\nend\nown, outfile(t.tex)',
    ],
)
def test_writers_of_tables(audited, code):
    assert [each.path for each in audited({"main.do": f"{code}\n"}).outputs] == ["t.tex"]


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("use data/`wave'", "Nothing has set `wave'"),
        ('global raw "Raw Data"\nuse $raw/a', "double quotes"),
        ("global tables data\nsave $table/t", "The code sets $tables"),
        ("do paths\nuse `data'/a", "with `include`"),
        ("cd out", "Make the folder"),
    ],
)
def test_a_remedy_names_the_cause(audited, code, advice):
    files = {"main.do": f"{code}\n", "paths.do": "local data data\n", "data/b.dta": "1", "Raw Data/a.dta": "1"}
    assert any(advice in (each.remedy or "") for each in audited(files).findings)


def test_a_file_that_was_erased_is_not_read_too_early(audited):
    files = {"main.do": "do a\ndo b\n", "a.do": "save t\nerase t.dta\n", "b.do": "use t\n"}
    (finding,) = (each for each in audited(files).findings if each.location and each.location.path == "b.do")
    assert "after a.do:2 has moved or removed it" in finding.message
