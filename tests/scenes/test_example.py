import json
import re
import subprocess
import sys

from tests.scenes.playing import CASTS, FIGHTS
from tests.support.programs import ROOT

SCRIPT = ROOT / "examples/fight.py"


def test_one_client_with_no_word_of_any_game_plays_four_a_side_in_all_of_them(client):
    assert not re.search("nth|faserip|hero|aberrant|feat\\b|stun|karma", SCRIPT.read_text("utf-8"), re.IGNORECASE)
    command = [sys.executable, "-I", "-S", "-X", "utf8", SCRIPT, str(client.base_url)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, env={})
    assert (run.returncode, run.stderr) == (0, "")
    endings = re.findall(r"^Winner of the (\w+) fight: (\w+)$", run.stdout, re.MULTILINE)
    fights = [json.loads(file.read_text("utf-8")) for file in sorted(FIGHTS.glob("*.json"))]
    assert {game for game, _ in endings} == set(CASTS)
    for (game, winner), fight in zip(endings, fights, strict=True):
        assert game == fight["game"]
        assert winner in {"None", *(each["side"] for each in fight["combatants"])}
    assert all(len(cast) == 8 for cast in CASTS.values())
