import pytest

from tests.support.programs import ROOT
from tests.support.servers import serving

FOLDER = ROOT / "service/featroll/console"
HTML = {"accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}


def test_a_browser_gets_the_console_and_others_the_index(client):
    page, index = client.get("/", headers=HTML), client.get("/")
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert page.content == (FOLDER / "index.html").read_bytes()
    assert index.json()["name"] == "featroll"
    assert page.headers["etag"] != index.headers["etag"]
    unchanged = client.get("/", headers=HTML | {"if-none-match": page.headers["etag"]})
    assert unchanged.status_code == 304
    assert all("Accept" in response.headers["vary"].split(", ") for response in (page, index, unchanged))


def test_the_policy_allows_only_this_host(client):
    policy = client.get("/", headers=HTML).headers["content-security-policy"]
    directives = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert directives["default-src"] == directives["frame-ancestors"] == "'none'"
    assert directives.pop("require-trusted-types-for") == "'script'"
    assert set(directives.values()) == {"'none'", "'self'"}


def test_every_file_is_served_with_its_type_and_needs_no_key():
    files = [file for file in FOLDER.rglob("*.*") if file.name != "index.html"]
    assert {file.suffix for file in files} == TYPES.keys()
    with serving(api_keys=["a-key-for-the-tests"]) as client:
        for file in files:
            path = f"/console/{file.relative_to(FOLDER).as_posix()}"
            response = client.get(path)
            assert response.content == file.read_bytes()
            assert response.headers["content-type"] == TYPES[file.suffix]
            assert response.headers["x-content-type-options"] == "nosniff"
            assert client.get(path, headers={"if-none-match": response.headers["etag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/console/", "/console/views", "/console/%2e%2e/settings.py", "/console/index.html"])
def test_nothing_else_is_served(client, path):
    assert client.get(path).json()["code"] == "NOT_FOUND"
