"""Whole journeys on a phone, with the service deployed as people deploy it."""

import codecs
import os
import re
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect
from starlette.applications import Starlette

import featroll
from tests.console.visitor import PHONE
from tests.support.programs import ROOT, eventually, free_port, listening, require
from tests.support.servers import client_for, serving

DESIGNER_FILE = (ROOT / "tests/systems/hero/importing/samples/kiln-warden.hdc.xml").read_text("utf-8")


@contextmanager
def behind_caddy(service, folder):
    """A client of the shipped Caddyfile, with only its addresses changed."""
    port = free_port()
    upstream = f"to 127.0.0.1:{service.base_url.port}"
    site, count = re.subn(
        r"dynamic a featroll 8000 \{.*?\}", upstream, (ROOT / "deploy/Caddyfile").read_text(), flags=re.S
    )
    assert count == 1
    (folder / "Caddyfile").write_text("{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + site)
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    environment = os.environ | homes | {"DOMAIN": f"http://127.0.0.1:{port}"}
    with subprocess.Popen([require("caddy"), "run"], cwd=folder, env=environment) as caddy:
        try:
            eventually(lambda: listening(port) or caddy.poll() is not None)
            with client_for(port) as client:
                yield client
        finally:
            caddy.terminate()


def test_a_designer_file_is_imported_and_fights_behind_caddy(visit, client, tmp_path):
    file = tmp_path / "Kiln Warden.hdc"
    file.write_bytes(codecs.BOM_UTF16_BE + DESIGNER_FILE.replace("\n", "\r\n").encode("utf-16-be"))
    with behind_caddy(client, tmp_path) as proxy:
        assert proxy.get("/").headers["server"] == "Caddy"
        judge = visit("hero/import", proxy, **PHONE).keep("hero", {"name": "Bystander"})
        judge.field("A file of characters").set_input_files(file)
        judge.press("Keep Kiln Warden")
        expect(judge.card("Result")).to_contain_text("Kept Kiln Warden.")
        require("curl")
        printed = subprocess.run(["sh", "-c", judge.copy("curl")], cwd=tmp_path, capture_output=True, check=True)
        assert b'"name":"Kiln Warden"' in printed.stdout

        judge.go("hero").fill({"Attacker": "Kiln Warden", "Target": "Bystander", "Your own dice": "3 3 3"})
        judge.press("Roll")
        judge.press("Damage: STR")
        judge.fill({"Your own dice": "2 2 2 2 2"}, judge.group("Damage"))  # 25 STR is 5d6: 10 STUN, 5 BODY, less 2 PD
        judge.press("Roll", judge.group("Damage"))
        expect(judge.group("Damage")).to_contain_text("Saved Bystander")
        assert judge.sideways_scroll == 0
        judge.page.reload()
        judge.go("hero/characters/0")
        expect(judge.card("Sheet")).to_contain_text("STUN12 of 20BODY7 of 10")


def test_a_roster_is_imported_and_spends_karma_under_a_prefix(visit):
    site = Starlette()
    site.mount("/rules", featroll.create_app(access_log=False))
    text = "Name,F,A,S,E,R,I,P\nZoë Ember,Rm,Gd,Ex,Gd,Gd,Gd,Gd\nTin Sentry,Gd,Gd,Gd,Gd,Ty,Ty,Ty\n"
    with serving(host_app=site) as client:
        client.base_url = client.base_url.join("/rules")
        judge = visit("faserip/import", client, **PHONE)
        file = {"name": "team.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
        judge.field("A file of characters").set_input_files(file)
        judge.press("Keep all 2")
        expect(judge.card("Result")).to_contain_text("Kept Zoë Ember.")

        judge.go("faserip/operations/attack")
        judge.fill({"Attacker": "Zoë Ember", "Target": "Tin Sentry", "Action": "Blunt", "Your own dice": "25"})
        judge.press("Run")
        judge.press("Spend 11 for Green")  # Remarkable is Green from 36
        expect(judge.card("Result")).to_contain_text("Saved Tin Sentry")
        assert judge.sideways_scroll == 0
        sentry, zoe = judge.kept_sheets("faserip")
        assert (sentry["health"], zoe["karma"]) == (40 - 20, 30 - 11)
