"""A package index and image registries on loopback."""

import base64
import hashlib
import io
import json
import socket
import ssl
import subprocess
import time
import urllib.request
import zipfile
from contextlib import contextmanager

from tests.forge import Forge

INDEX_TYPE = "application/vnd.oci.image.index.v1+json"
MANIFEST_TYPE = "application/vnd.oci.image.manifest.v1+json"


def wheel(name, version, code, requires=(), tag="py3-none-any"):
    module = name.replace("-", "_")
    info = f"{module}-{version}.dist-info"
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    files = {
        f"{module}.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nProvides-Extra: wide\n{needs}",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in (*files, f"{info}/RECORD"))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, text in files.items():
            archive.writestr(zipfile.ZipInfo(path), text)
    return f"{module}-{version}-{tag}.whl", buffer.getvalue()


class Index(Forge):
    """Serves the simple API as JSON, and any other file under /files/."""

    def __init__(self):
        super().__init__()
        self.files, self.days, self.dated = {}, {}, True
        self.routes[("GET", r"/simple/.+")] = self._project
        self.routes[("GET", r"/files/.+")] = self._file

    def publish(self, day, name, data):
        self.files[name], self.days[name] = data, day

    def _file(self, call):
        data = self.files.get(call.path.removeprefix("/files/"))
        return (404, {}, b"") if data is None else (200, {}, data)

    def _project(self, call):
        project = call.path.split("/")[2]
        files = [
            {"filename": name, "url": f"/files/{name}", "hashes": {"sha256": hashlib.sha256(data).hexdigest()}}
            | ({"upload-time": f"{self.days[name]}T12:00:00Z"} if self.dated else {})
            for name, data in self.files.items()
            if name.startswith(project.replace("-", "_") + "-")
        ]
        if "json" not in call.headers.get("Accept", ""):
            links = (
                f'<a href="{each["url"]}#sha256={each["hashes"]["sha256"]}">{each["filename"]}</a>' for each in files
            )
            return 200 if files else 404, {"Content-Type": "text/html"}, "".join(links).encode()
        page = json.dumps({"meta": {"api-version": "1.0"}, "name": project, "files": files}).encode()
        return 200 if files else 404, {"Content-Type": "application/vnd.pypi.simple.v1+json"}, page


def digest_of(data):
    return "sha256:" + hashlib.sha256(data).hexdigest()


@contextmanager
def docker_registry(folder, auth=None):
    """Its URL. Registries that are given the same folder hold the same images."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    storage = {"filesystem": {"rootdirectory": str(folder / "storage")}}
    settings = {"version": "0.1", "storage": storage, "http": {"addr": f"127.0.0.1:{port}"}}
    (path := folder / f"{port}.yml").write_text(json.dumps(settings | ({"auth": auth} if auth else {})))
    with subprocess.Popen(["docker-registry", "serve", path], stdout=-3, stderr=-3) as process:
        try:
            while not _listens(port):
                assert process.poll() is None, "docker-registry did not start"
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def push(url, name, tag):
    """Publish an image for two platforms, and return the digest of its index."""

    def send(method, address, data=b"", kind="application/octet-stream"):
        request = urllib.request.Request(address, data, {"Content-Type": kind}, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return answer.headers["Location"]

    def described(kind, data):
        return {"mediaType": kind, "digest": digest_of(data), "size": len(data)}

    images = []
    for architecture in ("amd64", "arm64"):
        platform = {"os": "linux", "architecture": architecture}
        config = json.dumps(platform | {"author": f"{name}:{tag}"}).encode()
        send("PUT", send("POST", f"{url}/v2/{name}/blobs/uploads/") + f"&digest={digest_of(config)}", config)
        about = {"config": described("application/vnd.oci.image.config.v1+json", config), "layers": []}
        manifest = json.dumps({"schemaVersion": 2, "mediaType": MANIFEST_TYPE, **about}).encode()
        send("PUT", f"{url}/v2/{name}/manifests/{digest_of(manifest)}", manifest, MANIFEST_TYPE)
        images.append(described(MANIFEST_TYPE, manifest) | {"platform": platform})
    index = json.dumps({"schemaVersion": 2, "mediaType": INDEX_TYPE, "manifests": images}).encode()
    send("PUT", f"{url}/v2/{name}/manifests/{tag}", index, INDEX_TYPE)
    return digest_of(index)


class TokenService(Forge):
    """Lets anyone pull, except from private/."""

    def __init__(self, folder):
        super().__init__()
        self._key, self._certificate = folder / "key.pem", folder / "certificate.pem"
        request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=tokens"]
        self._openssl(*request, "-keyout", self._key, "-out", self._certificate)
        self.routes[("GET", "/token")] = self._grant
        token = {"realm": f"{self.url}/token", "service": "images", "issuer": "tokens"}
        self.auth = {"token": token | {"rootcertbundle": str(self._certificate)}}

    @staticmethod
    def _openssl(*arguments, feed=b""):
        return subprocess.run(["openssl", *arguments], input=feed, check=True, capture_output=True).stdout

    def _grant(self, call):
        def encoded(data):
            return base64.urlsafe_b64encode(data).rstrip(b"=")

        name, now = call.query["scope"].split(":")[1], int(time.time())
        access = [] if name.startswith("private/") else [{"type": "repository", "name": name, "actions": ["pull"]}]
        chain = [base64.b64encode(ssl.PEM_cert_to_DER_cert(self._certificate.read_text())).decode()]
        claims = {"iss": "tokens", "aud": call.query["service"], "nbf": now - 60, "exp": now + 600, "access": access}
        signed = b".".join(encoded(json.dumps(part).encode()) for part in ({"alg": "RS256", "x5c": chain}, claims))
        signature = self._openssl("dgst", "-sha256", "-sign", self._key, feed=signed)
        return 200, {}, {"token": (signed + b"." + encoded(signature)).decode()}
