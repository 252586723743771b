import pytest

from reprolint.model.secrets import without_secrets


@pytest.mark.parametrize(
    "template",
    [
        "https://{}@example.org/lab/tool.git@v1",
        "get('https://example.org/a?X-Amz-Signature={}&id=7')",
        "https://example.org/a?token={}&id=7",
        'db_password <- "{}"',
        "os.environ['HF_TOKEN'] = '{}'",
        "ENV GITHUB_PAT={} TZ=UTC",
        "curl -L -u {} https://example.org",
        "-H 'Authorization: Bearer {}'",
        'global password "{}"',
        'local token `"{}"\'',
        "gl db_pwd {}",
        "set fredkey {}, permanently",
        'odbc load, user(bob) password("{}") clear',
        "odbc load, password({}) clear",
        'odbc load, conn("UID=bob;PWD={};")',
        "%let wrds_password = {};",
        "libname db oracle user=bob password={} path=x;",
        "libname db odbc pw={};",
        "call symputx('password', '{}');",
        "export db_password={}",
        "DB_PASS={} ./run.sh",
        "tool --api-key {} --verbose",
        "tool --password '{}'",
        "mysql -u bob -p{} study",
        "ENV DB_PASSWORD {}",
        "  password: {}  # of the database",
        "- api_key: {}",
        "password = {}",
        'Dict("password" => "{}")',
        'Dict(:token => raw"{}")',
        'const TOKEN = """{}"""',
        'dbConnect(odbc(), uid = "bob", pwd = "{}")',
        'census_api_key("{}", install = TRUE)',
        'password2 <<- "{}"',
        '"{}" -> token',
        "setenv('API_TOKEN', '{}')",
    ],
)
def test_a_secret_is_masked_and_the_rest_stays(template):
    assert without_secrets(template.format("hunter2")) == template.format("***")


def test_a_quoted_secret_is_masked_to_its_end():
    assert without_secrets("""f(password = "it's two words", user = "bob")""") == 'f(password = "***", user = "bob")'


@pytest.mark.parametrize(
    "line",
    ['fredr_set_key("{}")', 'TOKEN_CENSUS = "{}"', 'x = "AKIA{}"', 'x = "sk-{}"', 'x = "AIza{}"', "{}" + "a" * 28],
)
def test_what_looks_like_a_key_is_masked(line):
    assert "MADEUP" not in without_secrets(line.format("0000MADEUP00" * 3))


def test_a_password_may_hold_any_sign():
    assert without_secrets("ftp://lab:a/b@c#d@example.org/x") == "ftp://***@example.org/x"


@pytest.mark.parametrize(
    "text",
    [
        "git+https://example.org:8443/lab/tool.git@v1.0",
        "ssh://git@example.org/lab/tool",
        "docker://ubuntu:22.04@sha256:0123",
        "https://example.org/uc?export=download&id=7",
        "GITHUB_TOKEN=${TOKEN}",
        "token = read_token()",
        "connect(password=password, token=args.token)",
        "local token : word 1 of `list'",
        "global password $DB",
        "%let password = &secret;",
        "regress y x [pw=weight]",
        "data/pass=1/part.parquet",
        'first_pass = "results/a.csv"',
        "python fit.py --n_pass=2 --max-token 512",
        "mysql -u root < a.sql && cp -pr a b",
        'global pwd "C:/Users/study"',
        "id-token: write",
        "password: ${{ secrets.DB }}",
        'gather(key = "year")',
        'token_file = "a.txt"',
        "the token: it is not set",
        "if token==1",
    ],
)
def test_what_is_no_secret_stays(text):
    assert without_secrets(text) == text
