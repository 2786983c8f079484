"""Imports of a package that package.json pins, against a registry on loopback."""

import base64
import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evmassay.solidity.graph import read_graph

COIN = "contract Coin {}"


class Registry(ThreadingHTTPServer):
    """It also stands for every other source, under /elsewhere, and notes each path that is asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.asked = {}, []

    def publish(self, name, **manifest):
        manifest = {"name": name, "version": "1.0.0", **manifest}
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as archive:
            for file, content in (("package.json", json.dumps(manifest)), ("Coin.sol", COIN)):
                entry = tarfile.TarInfo(f"package/{file}")
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content.encode()))
        digest = base64.b64encode(hashlib.sha512(packed.getvalue()).digest()).decode()
        release = {**manifest, "dist": {"tarball": f"{self.url}/{name}.tgz", "integrity": f"sha512-{digest}"}}
        index = {"name": name, "dist-tags": {}, "versions": {"1.0.0": release}}
        self.pages[f"/{name.replace('/', '%2f')}"] = json.dumps(index).encode()
        self.pages[f"/{name}.tgz"] = packed.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path.lower())
        self.send_response(200 if page else 404)
        self.send_header("Content-Length", str(len(page or b"")))
        self.end_headers()
        self.wfile.write(page or b"")

    def do_CONNECT(self):
        """As the proxy for every other host."""
        self.server.asked.append(f"/elsewhere/{self.path}")
        self.send_error(403)

    def log_message(self, *_):
        pass


@pytest.fixture
def registry(tmp_path, monkeypatch):
    with Registry() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        variables = {
            "HOME": str(tmp_path),
            "ASSAY_CACHE": str(tmp_path / "cache"),
            "NPM_CONFIG_REGISTRY": f"{server.url}/",
            "JSR_NPM_URL": f"{server.url}/elsewhere/",
            "HTTPS_PROXY": server.url,
            "https_proxy": server.url,
            "no_proxy": "127.0.0.1",
            "NO_PROXY": "127.0.0.1",
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        server.publish("coin")
        yield server
        server.shutdown()


def app(manifest, package="coin"):
    return {
        "App.sol": f'import "{package}/Coin.sol"; contract App is Coin {{}}',
        "package.json": manifest if isinstance(manifest, str) else json.dumps(manifest),
    }


@pytest.mark.parametrize(
    ("section", "package"), [("dependencies", "coin"), ("devDependencies", "@mint/coin")]
)
def test_a_pinned_package_comes_into_the_cache_and_not_the_project(registry, tree, section, package):
    registry.publish(package)
    folder = tree(app({section: {package: "1.0.0"}}, package))
    graph = read_graph([folder])
    assert not graph.faults
    assert graph.sources[f"node_modules/{package}@1.0.0/Coin.sol"].text == COIN
    assert {path.name for path in folder.iterdir()} == {"App.sol", "package.json"}


def test_a_project_inside_the_cache_names_its_files_as_any_other(registry, tree, tmp_path):
    folder = tree(app({"dependencies": {"coin": "1.0.0"}}), tmp_path / "cache/tmp/project")
    assert set(read_graph([folder]).sources) == {"App.sol", "node_modules/coin@1.0.0/Coin.sol"}


def test_no_script_runs_and_nothing_else_in_the_manifest_counts(registry, tree, tmp_path):
    scripts = dict.fromkeys(("preinstall", "install", "postinstall", "prepare"), f"touch {tmp_path}/mark")
    elsewhere = f"{registry.url}/elsewhere"
    registry.publish("coin", scripts=scripts)
    manifest = {
        "scripts": scripts,
        "dependencies": {"coin": "1.0.0", "unused": "1.0.0", "remote": f"{elsewhere}/remote.tgz"},
        "overrides": {"coin": f"{elsewhere}/coin.tgz"},
    }
    assert not read_graph([tree({**app(manifest), ".npmrc": f"registry={elsewhere}/"})]).faults
    assert registry.asked == ["/coin", "/coin.tgz"]
    assert not (tmp_path / "mark").exists()


SOURCES = ["{url}/elsewhere/coin.tgz", "git+{url}/elsewhere/coin.git#1.0.0", "file:{folder}/elsewhere"]


@pytest.mark.parametrize("version", [*SOURCES, "npm:coin@1.0.0", "^1.0.0", "latest", "1.0.0\n", "\u0661.0.0"])
def test_only_an_exact_version_is_fetched(registry, tree, tmp_path, version):
    tree({"Coin.sol": COIN}, tmp_path / "elsewhere")
    folder = tree(app({"dependencies": {"coin": version.format(url=registry.url, folder=tmp_path)}}))
    assert "which was not found" in read_graph([folder]).faults["App.sol"]
    assert registry.asked == []


@pytest.mark.parametrize("package", ["@../coin", "@jsr/coin", "npm:coin"])
def test_a_name_that_would_lead_out_of_the_registry_is_not_fetched(registry, tree, package):
    folder = tree(app({"dependencies": {package: "1.0.0"}}, package))
    assert "which was not found" in read_graph([folder]).faults["App.sol"]
    assert registry.asked == []


@pytest.mark.parametrize("source", [*SOURCES, "npm:@jsr/coin@1.0.0"])
def test_the_pinned_package_cannot_bring_in_another_source(registry, tree, tmp_path, source):
    tree({"package.json": '{"name": "inner", "version": "1.0.0"}', "Inner.sol": ""}, tmp_path / "elsewhere")
    registry.publish("coin", dependencies={"inner": source.format(url=registry.url, folder=tmp_path)})
    read_graph([tree(app({"dependencies": {"coin": "1.0.0"}}))])
    assert "/coin" in registry.asked
    assert not [path for path in registry.asked if "elsewhere" in path]
    assert not list((tmp_path / "cache").rglob("Inner.sol"))


def test_a_project_with_its_own_node_modules_is_left_to_them(registry, tree):
    folder = tree({**app({"dependencies": {"coin": "1.0.0"}}), "node_modules/other/Other.sol": ""})
    assert "Run npm install" in read_graph([folder]).faults["App.sol"]
    assert registry.asked == []


@pytest.mark.parametrize("manifest", ["{", "[]", '{"dependencies": 1}', "[" * 100_000], ids=range(4))
def test_a_broken_manifest_pins_nothing(registry, tree, manifest):
    assert "which was not found" in read_graph([tree(app(manifest))]).faults["App.sol"]


def test_a_package_that_cannot_be_had_costs_only_the_files_that_import_it(registry, tree):
    files = app({"dependencies": {"absent": "1.0.0"}}, "absent")
    graph = read_graph([tree({**files, "Second.sol": files["App.sol"], "Alone.sol": "contract Alone {}"})])
    assert set(graph.faults) == {"App.sol", "Second.sol"}
    assert "absent 1.0.0 is not in the cache and could not be installed" in graph.faults["App.sol"]
    assert registry.asked.count("/absent") <= 2  # deno itself asks again after a miss.
