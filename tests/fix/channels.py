"""Small packages for R and conda, laid out as their repositories are."""

import hashlib
import io
import json
import sys
import tarfile
from datetime import datetime

# It stands in for conda's Python, and sees only the environment's own modules.
PYTHON = f'#!/bin/sh\nPYTHONPATH="$(dirname "$0")/../lib/modules" exec "{sys.executable}" -S "$@"\n'
CONDA = [
    ("python", "3.12.1", "2023-12-20", ["openssl", "zlib"], {"bin/python": PYTHON}),
    ("openssl", "3.2.0", "2023-12-01", [], {}),
    ("zlib", "1.3", "2023-12-01", [], {}),
    ("pip", "24.0", "2024-02-01", ["python"], {}),
    ("six", "1.16.0", "2024-01-01", ["python"], {"lib/modules/six.py": "VERSION = 'old'\n"}),
    ("six", "1.17.0", "2025-01-01", ["python"], {"lib/modules/six.py": "VERSION = 'new'\n"}),
]


def packed(files, mode="gz"):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode=f"w:{mode}") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text), 0o755
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def r_package(name="heights", more=""):
    description = f"Package: {name}\nVersion: 1.0\nTitle: Heights\nDescription: A mean.\nLicense: MIT\n{more}"
    files = {
        "DESCRIPTION": description,
        "NAMESPACE": "export(middle)\n",
        "R/middle.R": "middle <- function(x) mean(x)\n",
    }
    return packed({f"{name}/{path}": text for path, text in files.items()})


def conda_channel():
    """The files of a channel named conda-forge."""
    files, records = {}, {}
    for name, version, day, needs, contents in CONDA:
        about = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": needs}
        about |= {"subdir": "linux-64", "timestamp": int(datetime.fromisoformat(day).timestamp()) * 1000}
        paths = [
            {
                "_path": path,
                "path_type": "hardlink",
                "size_in_bytes": len(text),
                "sha256": hashlib.sha256(text.encode()).hexdigest(),
            }
            for path, text in contents.items()
        ]
        info = {"info/index.json": json.dumps(about), "info/files": "\n".join(contents)}
        info["info/paths.json"] = json.dumps({"paths": paths, "paths_version": 1})
        data = files[f"conda-forge/linux-64/{name}-{version}-0.tar.bz2"] = packed(info | contents, "bz2")
        sums = {kind: hashlib.new(kind, data).hexdigest() for kind in ("md5", "sha256")}
        records[f"{name}-{version}-0.tar.bz2"] = about | sums | {"size": len(data)}
    for subdir, packages in (("linux-64", records), ("noarch", {})):
        listing = {"info": {"subdir": subdir}, "packages": packages, "packages.conda": {}}
        files[f"conda-forge/{subdir}/repodata.json"] = json.dumps(listing).encode()
    return files
