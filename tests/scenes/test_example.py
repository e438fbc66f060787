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
    games = re.findall(r"^Winner of the (\w+) fight: (?:heroes|villains|None)$", run.stdout, re.MULTILINE)
    assert (set(games), len(games)) == (set(CASTS), len(list(FIGHTS.glob("*.json"))))
    assert all(len(cast) == 8 for cast in CASTS.values())
