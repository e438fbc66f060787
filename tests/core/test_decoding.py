"""Files in each documented encoding become the text that was saved."""

import subprocess
import sys
from pathlib import Path

import pytest

from featroll.core.text import decode
from tests.support.calls import call

TEXTS = [
    "Name,F,A\r\nSeñor Faro,Gd,Ex\r\n",
    '<?xml version="1.0" encoding="UTF-16"?>\r\n<CHARACTER NAME="Ñandú"/>\r\n',
    '<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<CHARACTER NAME="Zoë"/>\r\n',
    "|---" * 40 + "|\n| \u201cDoc\u201d Éa | Gd |\n",
    "Name,F\n" + "Wisp,Gd\n" * 3000 + "Señor Faro,Ex\n" + "Mote,Ty\n" * 3000,
]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_each_encoding(text):
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp1252"):
        assert decode(text.encode(encoding)) == text, encoding
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        assert decode(f"\ufeff{text}".encode(encoding)) == text, encoding


@pytest.mark.parametrize("name", ["里谷酱敛" * 3, "Жар-птица", "▬" * 40])
def test_a_name_in_another_script_is_not_garbled(name):
    text = Path(__file__).parents[1].joinpath("importing/samples/actor.json").read_text().replace("Kiln Warden", name)
    for encoding in ("utf-8", "utf-16", "utf-16-be"):
        assert decode(text.encode(encoding)) == text, encoding


def test_what_is_not_text_is_refused_by_name(client):
    answer = client.post("/v1/faserip/import", content=b"\x81\x8d\x8f", headers={"content-type": "text/csv"}).json()
    assert (answer["code"], answer["field"]) == ("INVALID_INPUT", "text")
    assert "Declare its charset" in answer["detail"]


def test_a_declared_charset_is_used_and_a_missing_one_is_noticed(client):
    roster = "\n".join(["Name,F,A,S,E,R,I,P", "Иван" + ",Gd" * 7]).encode("cp1251")

    def imported(content_type):
        return client.post("/v1/faserip/import", content=roster, headers={"content-type": content_type}).json()

    assert imported('text/csv; charset="Windows-1251"')["sheets"][0]["name"] == "Иван"
    assert "charset" in imported("text/csv")["problems"][0]["message"]
    assert 'not text in "utf-8"' in imported("text/csv; charset=utf-8")["detail"]
    assert 'not text in "klingon"' in imported("text/csv; charset=klingon")["detail"]


def test_the_readers_of_files_are_not_loaded_until_needed():
    code = "import sys, featroll; featroll.Rules().faserip.import_(text='Wisp F Gd A Gd S Gd E Gd R Gd I Gd P Gd');"
    code += "assert not {'chardet', 'yaml'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", ["\U0001f525 Cinder", "鉄腕の炎", "淘懬楓肶", "É"])
def test_a_saved_character_opens_whatever_its_name(name):
    document = call("faserip.saveCharacter", sheet={"name": name})["character"]["document"]
    assert decode(document.encode()) == document
