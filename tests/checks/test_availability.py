import pytest

from reprolint.checks.standard.availability import availability

USED = "\n\nmain.do reads data/survey.dta.\n"
BOXES = "- [{}] All data are publicly available.\n- [{}] Some data **cannot be made** publicly available.\n"
TABLE = "| File | Notes | Provided |\n|--|--|--|\n| tax.dta | Confidential | No |\n| data/survey.dta | | {} |\n"


@pytest.mark.parametrize(
    "text",
    [
        "This paper does not use confidential data." + USED,
        "None of the data are proprietary." + USED,
        "We use no confidential, proprietary or restricted data." + USED,
        "The data are non-confidential, and no subscription is needed." + USED,
        "Confidential data: none" + USED,
        "Confidential data are not used." + USED,
        "We fit a restricted model to the data in data/survey.dta.",
        "The sample in data/survey.dta is restricted to adults.",
        "The data are unrestricted." + USED,
        "The data in data/survey.dta are analysed with proprietary software.",
        "Further results are available upon request." + USED,
        "Names were removed for confidentiality." + USED,
        "Table 1 is not included." + USED,
        "We do not include the outliers." + USED,
        "data/survey.dta does not contain the respondents' names.",
        "| File | Provided | Public |\n|--|--|--|\n| survey.dta | Yes | No |\n",
        "Download the code and data from Zenodo." + USED,
        BOXES.format("x", " ") + USED,
        "• ☐\tConfidential data used in this paper and not\nprovided will be preserved." + USED,
        BOXES.format(" ", "x") + "\n" + TABLE.format("Yes"),
        "| File | Confidential |\n|--|--|\n| tax.dta | Yes |\n| survey.dta | No |\n",
        "The tax records (tax/irs.dta) cannot be shared." + USED,
        "The folder `tax/` is confidential." + USED,
        "The tax records are confidential.\n\nThe survey, data/survey.dta, is public and is included in this package.",
        "The tax records are confidential, but data/survey.dta is included.",
        "survey.dta is included and tax.dta is confidential.",
        "survey.dta is proprietary. It is included by permission.",
        "raw/survey.dta is confidential. data/survey.dta is included.",
        "## Confidential data\n\n- tax.dta\n\n## Other data\n\n- survey.dta\n",
        "Some data are confidential.\n\nThese files are included:\n\n- survey.dta\n",
        "Confidential identifiers were removed from survey.dta, which can be shared freely.",
        "survey.dta is an anonymised version of the confidential survey.",
        "tax.dta     confidential\nsurvey.dta  public\n",
    ],
)
def test_what_does_not_withhold_a_file(text):
    assert not availability(text).withholds("data/survey.dta")


@pytest.mark.parametrize(
    "text",
    [
        "The survey is confidential.",
        "survey.dta, from the U.S. Census Bureau, is\nconfidential.",
        "We use survey.dta. It cannot be shared.",
        "We do not include the confidential survey.",
        "The survey is not on Zenodo because it is proprietary.",
        "Access to the survey is restricted to approved researchers.",
        "survey.dta is restricted to approved researchers.",
        "survey.dta is omitted for confidentiality.",
        "survey.dta is not included. It is included in the ICPSR deposit.",
        "We use restricted-use data." + USED,
        "We use restricted Census microdata." + USED,
        "Compustat needs a subscription." + USED,
        "The data are too large to post here." + USED,
        "* Download the related data from the archive." + USED,
        BOXES.format(" ", "x") + USED,
        "☐ All data are publicly available. ☒ No data can be made publicly available." + USED,
        TABLE.format("No"),
        "survey.dta and tax.dta are confidential, but prices.dta is included.",
        "survey.dta is confidential, and a synthetic copy is included.",
        "The data are confidential. The code that cleans survey.dta is included.",
        "The data are confidential. survey.dta is provided by the ministry.",
        "## Restricted data\n\n- tax.dta\n\n### Households\n\n- survey.dta\n",
        "These files are not included:\n\n- tax.dta\n- survey.dta\n",
    ],
)
def test_what_withholds_a_file(text):
    assert availability(text).withholds("data/survey.dta")


def test_what_is_said_of_a_file_counts_before_its_folder():
    said = availability("The folder tax/ is confidential. tax/rates.csv is included.")
    assert (said.withholds("tax/returns.dta"), said.withholds("tax/rates.csv")) == (True, False)
