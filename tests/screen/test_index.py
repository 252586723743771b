import pytest

from tests.browser import browser, chromium  # noqa: F401
from tests.screen.tools import DOI, LOOSE, POLICY, UNSEEDED, archive, sheet

HOSTILE = '"><img src=x onerror="document.title=1"></td><script>document.title=1</script>'


@pytest.fixture
def index(screen):
    listed = sheet(
        ["id", "target", "locator", HOSTILE],
        ["MS-10", archive("pinned.zip"), DOI, "Zoë"],
        ["MS-9", archive("loose.zip", LOOSE), DOI, HOSTILE],
        ["MS-100", archive("unseeded.zip", UNSEEDED), DOI, ""],
        ["MS-11", "unseeded.zip", "", ""],
        [HOSTILE, HOSTILE, "", ""],
    )
    return screen(listed, "--policy", POLICY).folder / "index.html"


def shown(page):
    return [int(text) for text in page.texts("tbody tr:not([hidden]) td:first-child")]


def test_the_page_sums_up_and_runs_nothing_of_a_submissions(browser, index):  # noqa: F811
    page = browser.open(index)
    assert page.text(".outcomes") == "1 Met 3 Not met 1 Not audited"
    assert page.texts("#levels b") == ["0", "0", "2", "1", "1"]
    assert page.text("#blockers li:first-child") == "A random draw comes before any seed 2"
    assert page.texts("tbody bdi")[-1] == HOSTILE
    assert (page.driver.title, page.find("img"), len(page.find("script"))) == ("Screening of 5 submissions", [], 1)
    assert (page.complaints(), page.requests()) == ([], [index.as_uri()])
    printed = " ".join(page.printed())
    assert ("MS-100" in printed, "Show all" in printed) == (True, False)
    for scheme, width in [("light", 1200), ("dark", 800), ("dark", 360)]:
        page.open(index, scheme=scheme, width=width)
        assert (page.faint_text(), page.scrolls_sideways()) == ([], False)
    page.open(index).find("tbody a")[0].click()
    assert "L1" in page.text()
    page.open(index).find("tbody a")[1].click()
    assert "Dear authors" in page.text()


def test_the_table_sorts_and_filters_by_keyboard(browser, index):  # noqa: F811
    page = browser.open(index)

    def tab_to(name):
        assert any(page.press("TAB").accessible_name == name for _ in range(30)), name

    tab_to("A random draw comes before any seed")
    page.press("ENTER")
    assert (shown(page), page.text("#shown")) == ([3, 4], "Showing 2 of 5.")
    tab_to("Level")
    page.press("L1")
    assert shown(page) == [3]
    tab_to("Show all")
    page.press("ENTER")
    tab_to("Submission")
    page.press("ENTER")
    assert shown(page) == [5, 2, 1, 4, 3]
    tab_to("Level")
    page.press("SPACE", "SPACE")
    assert (shown(page), page.text("[aria-sort=descending]")) == ([1, 3, 2, 4, 5], "Level")

    page.open(index)
    tab_to("Search")
    page.press("zoe ms")
    assert shown(page) == [1]
    page.press(*["BACKSPACE"] * 6, "TAB", "Not m")
    assert shown(page) == [2, 3, 4]
    assert page.complaints() == []


def test_the_sort_and_the_filter_outlast_a_visit_to_a_report(browser, index):  # noqa: F811
    page = browser.open(index)
    page.find("[data-rule]")[0].click()
    page.find("thead button")[0].click()
    assert shown(page) == [4, 3]
    page.find("tbody tr:not([hidden]) a")[0].click()
    page.driver.back()
    assert shown(page) == [4, 3]
    page.driver.refresh()
    assert shown(page) == [4, 3]
