import json

import pytest

FRAME = "import pandas as pd\nframe = pd.read_csv('a.csv')\n"


def unlocked(audited, files, pandas="2.2.3"):
    pins = f"pandas=={pandas} numpy==1.26.4 python-dateutil==2.9.0 pytz==2024.2 six==1.16.0 tzdata==2024.2"
    report = audited(files | {"a.csv": "x\n1\n", "requirements.txt": pins.replace(" ", "\n")})
    return [each.subject for each in report.findings if each.rule == "package-not-locked"]


@pytest.mark.parametrize(
    ("code", "engines"),
    [
        ("frame.to_latex('t.tex')", ["jinja2"]),
        ("frame.plot()", ["matplotlib"]),
        ("frame.plot.scatter(x='x', y='x')", ["matplotlib"]),
        ("frame.x.corr(frame.x, method='spearman')", ["scipy"]),
        ("frame.corr(method='spearman')", []),
        ("from names import OUT\nframe.to_excel(OUT)", ["openpyxl"]),
        ("class Map:\n    def plot(self): ...\nMap().plot()", []),
        ("def show(figure):\n    figure.line('a.png')", []),
    ],
)
def test_an_engine_that_only_a_run_shows(audited, code, engines):
    assert unlocked(audited, {"fit.py": f"{FRAME}{code}\n", "names.py": "OUT = 't.xlsx'\n"}) == engines


def test_an_older_pandas_writes_latex_by_itself(audited):
    assert unlocked(audited, {"fit.py": f"{FRAME}frame.to_latex('t.tex')\n"}, "1.5.3") == []


@pytest.mark.parametrize(("name", "engines"), [("a.csv", []), ("a.csv.gz", ["R.utils"])])
def test_fread_needs_a_package_to_unpack(audited, name, engines):
    report = audited({"more.R": f"data.table::fread('{name}')\n", name: "1"}, like=["r-l1"])
    assert [each.subject for each in report.findings if each.subject == "R.utils"] == engines


@pytest.mark.parametrize(
    ("code", "engine", "is_needed"),
    [
        ("ggplot2::stat_summary(fun.data = mean_cl_boot)", "Hmisc", True),
        ("ggplot2::stat_summary(fun.data = 'mean_cl_normal')", "Hmisc", True),
        ("ggplot2::stat_summary(fun.data = mean_se)", "Hmisc", False),
        ("mean_sdl <- function(x) x\nggplot2::stat_summary(fun.data = mean_sdl)", "Hmisc", False),
        ("targets::tar_option_set(format = 'qs')", "qs2", True),
        ("targets::tar_target(fit, 1, format = 'parquet')", "arrow", True),
        ("targets::tar_target(fit, 'a.parquet', format = 'file')", "arrow", False),
        ("ggplot2::ggsave('a.svg', device = svg)", "svglite", False),
        ("gt::gtsave(1, 'table.png')", "webshot2", True),
        ("gt::gtsave(1, 'table.html')", "webshot2", False),
    ],
)
def test_an_argument_chooses_an_engine_in_r(audited, code, engine, is_needed):
    report = audited({"more.R": f"{code}\n"}, like=["r-l1"])
    assert (engine in [each.subject for each in report.findings if each.rule == "package-not-locked"]) is is_needed


def test_an_older_engine_will_do_in_r(audited):
    entries = {name: {"Package": name, "Version": "1.0", "Requirements": []} for name in ("targets", "qs")}
    files = {"fit.R": "targets::tar_option_set(format = 'qs')\n", "renv.lock": json.dumps({"Packages": entries})}
    assert audited(files).gate("in-step").status == "pass"
