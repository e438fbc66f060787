import subprocess
import sys

from tests.support.programs import ROOT


def test_the_example_plays_from_initiative_to_a_knockout_and_healing(client):
    command = [sys.executable, "-I", "-S", str(ROOT / "examples/fight.py"), str(client.base_url)]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120, env={}, check=False)
    assert (run.returncode, run.stderr) == (0, "")
    expected = [
        "Page 1",
        "Kestrel (14), Slag (12)",
        "(Hit); 20 damage, leaving 90",
        "(Extra); 55 damage, leaving 35",
        "(Dazed)",
        "Page 2",
        "Slag (15), Kestrel (12)",
        "(Exposed)",
        "(Double); 20 damage, leaving 70",
        "(Knockout)",
        "(Grand Slam)",
        "Page 3",
        "Slag: Still out",
        "Page 4",
        "Slag: Awake",
        "Afterward",
        "Kestrel: Health heals 35 points",
        "Kestrel: Health heals 20 points, to Astonishing (90)",
        "Slag: Health heals 40 points, to Unearthly (110)",
    ]
    for line, part in zip(run.stdout.splitlines(), expected, strict=True):
        assert part in line
