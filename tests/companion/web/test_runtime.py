import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

from companion.web import runtime as module
from companion.web.runtime import Runtime


@pytest.fixture
def client(runtime):
    return TestClient(runtime.app, base_url=f"http://table.test{runtime.prefix}/")


@pytest.fixture
def page_files(tmp_path, monkeypatch):
    """Swaps the megabytes for a few small files, and gives the folder of the pages' own."""
    assets = tmp_path / "assets"
    shutil.copytree(module.ASSETS / "fonts", assets / "fonts", ignore=shutil.ignore_patterns("fallback"))
    shutil.copytree(module.ASSETS / "picture", assets / "picture")
    (assets / "web").mkdir()
    (assets / "web/page.css").write_bytes(b"a {}")
    monkeypatch.setattr(module, "ASSETS", assets)
    monkeypatch.setattr(module, "BUILDS", {})
    return assets / "web"


def style_sheet(runtime):
    return TestClient(runtime.app).get(f"{runtime.prefix}/web/page.css").text


@pytest.mark.parametrize("renderer", module.BUILDS)
def test_a_cold_start_is_under_six_megabytes_and_cached_for_good(runtime, client, renderer):
    sent = 0
    for name, size in json.loads(json.dumps(runtime.config))["builds"][renderer].items():
        response = client.get(name)
        assert len(response.content) == size
        assert "immutable" in response.headers["Cache-Control"]
        assert "Access-Control-Allow-Origin" not in response.headers
        sent += int(response.headers["Content-Length"])
    assert sent < 6_000_000


def test_the_manifest_fonts_are_prefetched(runtime, client):
    manifest = client.get("assets/FontManifest.json").json()
    defaults = {"Roboto", "CupertinoSystemText"}
    assert {family["family"] for family in manifest} == {"Sans", "Serif", "MaterialIcons", *defaults}
    for build in runtime.config["builds"].values():
        assert {f"assets/{family['fonts'][0]['asset']}" for family in manifest} <= build.keys()


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("main.dart.wasm", "application/wasm"),
        ("main.dart.mjs", "text/javascript"),
        ("web/loader.js", "text/javascript"),
        ("web/icon.svg", "image/svg+xml"),
        ("web/touch-icon.png", "image/png"),
    ],
)
def test_media_types(client, name, media_type):
    assert client.get(name).headers["Content-Type"].startswith(media_type)


def test_a_client_without_gzip_gets_plain_bytes(client):
    response = client.get("web/loader.js", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in response.headers
    assert response.content == (module.ASSETS / "web/loader.js").read_bytes()


@pytest.mark.parametrize(
    "name",
    [
        "",
        "index.html",
        "pyodide/pyodide.mjs",
        "flutter_service_worker.js",
        "web/%2e%2e/__init__.py",
        "assets/fonts/fallback/nonsense",
        "http://table.test/static/0123456789ab/flutter.js",
    ],
)
def test_anything_else_is_not_found_and_not_cached(client, name):
    response = client.get(name)
    assert (response.status_code, response.headers["Cache-Control"]) == (404, "no-store")


def test_files_are_read_only(client):
    assert client.post("flutter.js").status_code == 405


@pytest.mark.parametrize(
    ("requested", "file"),
    [
        ("notosanssc/v37/k3k_-C.21.woff2", "notosanssc-21.woff2"),
        ("notosansthai/v25/iJW.woff2", "other.woff2"),
    ],
)
def test_every_request_for_missing_glyphs_gets_a_font(client, requested, file):
    response = client.get(f"{module.FALLBACK}{requested}")
    assert response.content == (module.ASSETS / "fonts/fallback" / file).read_bytes()


def test_a_second_start_compresses_nothing(page_files, tmp_path, monkeypatch):
    first = Runtime(tmp_path)
    monkeypatch.delattr(module.deflate, "gzip_compress")
    second = Runtime(tmp_path)
    assert (second.prefix, style_sheet(second)) == (first.prefix, "a {}")


def test_a_changed_file_makes_a_new_version_and_leaves_the_running_one_whole(page_files, tmp_path):
    old = Runtime(tmp_path)
    before = set(tmp_path.rglob("*.gz"))
    (page_files / "page.css").write_bytes(b"b {}")
    new = Runtime(tmp_path)

    assert new.prefix != old.prefix
    assert (style_sheet(old), style_sheet(new)) == ("a {}", "b {}")
    assert len(before - set(tmp_path.rglob("*.gz"))) == 1


def test_a_start_that_was_killed_half_way_is_made_good(page_files, tmp_path):
    Runtime(tmp_path)
    for path in list(tmp_path.rglob("*.gz")):
        path.rename(path.with_suffix(".partial")).write_bytes(b"half")

    assert style_sheet(Runtime(tmp_path)) == "a {}"
    assert not list(tmp_path.rglob("*.partial"))


def test_simultaneous_starts_share_the_folder(page_files, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        assert [style_sheet(runtime) for runtime in pool.map(Runtime, [tmp_path] * 4)] == ["a {}"] * 4
