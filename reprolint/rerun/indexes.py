"""The user's own way to the package indexes, which only the restoring of an environment is given."""

import configparser
import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlparse

from msgspec import Struct

_OF_THE_USER = re.compile(
    r"(?i)(https?|all|no)_proxy|(SSL_CERT_(FILE|DIR)|(CURL|REQUESTS)_CA_BUNDLE|CONDA_SSL_VERIFY)"
    r"|UV_(DEFAULT_INDEX|INDEX.*|EXTRA_INDEX_URL|FIND_LINKS|HTTP_.*|NATIVE_TLS|SYSTEM_CERTS|INSECURE_HOST)"
    r"|RENV_CONFIG_REPOS_OVERRIDE|JULIA_PKG_SERVER|(CONDA|MAMBA)_CHANNEL_ALIAS"
)
_FROM_PIP = {"index-url": "UV_DEFAULT_INDEX", "cert": "SSL_CERT_FILE"}
_LOGIN = re.compile(r"://[^/\s]*@|/t/[\w-]{16,}")


class Access(Struct, frozen=True):
    public: dict[str, str]
    secret: dict[str, str]
    """Those that hold a password or token."""

    @property
    def files(self) -> list[Path]:
        """Certificates, and indexes on this machine."""
        words = (word for value in self.public.values() for word in re.split(r"[\s,]+", value))
        paths = (Path(urlparse(word).path) for word in words if word.startswith(("/", "file://")))
        return [path for path in paths if path.exists() and len(path.parts) > 2]


def access() -> Access:
    variables = {**_of_pip(), **{name: value for name, value in os.environ.items() if _OF_THE_USER.fullmatch(name)}}
    secret = {
        name: value
        for name, value in variables.items()
        if _LOGIN.search(value) or name.endswith(("_PASSWORD", "_USERNAME"))
    }
    return Access({name: value for name, value in variables.items() if name not in secret}, secret)


def _of_pip() -> dict[str, str]:
    """uv does not read pip's settings."""
    parser, home = configparser.ConfigParser(interpolation=None), Path.home()
    files = (
        "/etc/pip.conf",
        home / ".pip/pip.conf",
        home / ".config/pip/pip.conf",
        os.environ.get("PIP_CONFIG_FILE", ""),
    )
    with suppress(configparser.Error, UnicodeError):
        parser.read(files, encoding="utf-8")
    settings = {
        ours: os.environ.get(f"PIP_{key.upper().replace('-', '_')}") or parser.get("global", key, fallback="")
        for key, ours in _FROM_PIP.items()
    }
    return {name: value for name, value in settings.items() if value}
