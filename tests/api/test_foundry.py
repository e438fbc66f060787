"""The Foundry module's manifest and zip. tests/integrations/foundry runs what is in the zip."""

import hashlib
import json
import os
import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest
from starlette.applications import Starlette

import featroll
from tests.support.programs import ROOT, eventually, free_port, listening, require
from tests.support.servers import client_for, serving

MODULE = ROOT / "integrations/foundry"


def installed(client, prefix=""):
    """The files that Foundry gets from the manifest's URL, and the service that they point at."""
    manifest = client.get(f"{prefix}/foundry/module.json").json()
    archive = ZipFile(BytesIO(client.get(manifest["download"]).content))
    files = {name: archive.read(name) for name in archive.namelist()}
    assert json.loads(files["module.json"]) == manifest == client.get(manifest["manifest"]).json()
    return files, manifest["flags"]["featroll"]["url"]


def test_the_module_installs_with_no_key():
    with serving(api_keys=["open-sesame"]) as client:
        files, service = installed(client)
        assert service == f"http://127.0.0.1:{client.base_url.port}"
        etag = client.get("/foundry/module.zip").headers["etag"]
        assert client.get("/foundry/module.zip", headers={"If-None-Match": etag}).status_code == 304
    assert not any(b"sesame" in content for content in files.values())
    manifest = json.loads(files.pop("module.json"))
    assert "maximum" not in manifest["compatibility"]
    sources = [file for folder in ("scripts", "styles") for file in (MODULE / folder).rglob("*") if file.is_file()]
    assert files == {file.relative_to(MODULE).as_posix(): file.read_bytes() for file in sources}


def test_the_version_rises_whenever_the_module_changes():
    """Foundry offers an update only when it does. If this fails, raise it in module.json, and record both here."""
    files = sorted(file for folder in ("scripts", "styles") for file in (MODULE / folder).iterdir())
    digest = hashlib.sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()[:12]
    assert (json.loads((MODULE / "module.json").read_bytes())["version"], digest) == ("1.1.0", "2a6188d6b8a3")


def test_it_points_at_a_mounted_app_behind_a_proxy(tmp_path):
    site, port = Starlette(), free_port()
    site.mount("/rules", featroll.create_app(access_log=False))
    with serving(host_app=site) as direct:
        assert installed(direct, "/rules")[1] == f"http://127.0.0.1:{direct.base_url.port}/rules"
        (tmp_path / "Caddyfile").write_text(f"""{{
            admin off
        }}
        http://127.0.0.1:{port} {{
            bind 127.0.0.1
            handle_path /games/* {{
                reverse_proxy 127.0.0.1:{direct.base_url.port} {{
                    header_up Host {{upstream_hostport}}
                    header_up X-Forwarded-Prefix /games
                }}
            }}
        }}""")
        home = {name: str(tmp_path) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        command = [require("caddy"), "run"]
        with subprocess.Popen(command, cwd=tmp_path, env=os.environ | home, stderr=subprocess.DEVNULL) as caddy:
            try:
                eventually(lambda: listening(port))
                with client_for(port) as proxied:
                    assert installed(proxied, "/games/rules")[1] == f"http://127.0.0.1:{port}/games/rules"
            finally:
                caddy.terminate()


@pytest.mark.parametrize(
    ("headers", "service"),
    [
        ({"Host": "rules.example", "X-Forwarded-Proto": "https"}, "https://rules.example"),
        ({"Host": "[::1]:8000"}, "http://[::1]:8000"),
        ({"X-Forwarded-Proto": "HTTPS, http", "X-Forwarded-Host": "a.example:8443, inner"}, "https://a.example:8443"),
        ({"Host": "a.example", "X-Forwarded-Prefix": "/rules/"}, "http://a.example/rules"),
    ],
)
def test_the_address_is_the_one_that_the_caller_used(client, headers, service):
    answer = client.get("/foundry/module.json", headers=headers)
    assert answer.json()["download"] == f"{service}/foundry/module.zip"
    assert all(name in answer.headers["vary"] for name in headers if name != "Host")


@pytest.mark.parametrize("header", ["Host", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Forwarded-Prefix"])
def test_a_header_that_is_no_part_of_an_address_is_named(client, header):
    for path in ("/foundry/module.json", "/foundry/module.zip"):
        answer = client.get(path, headers={header: "a.example/?"})
        assert (answer.status_code, answer.json()["detail"].split()[0]) == (400, header)
