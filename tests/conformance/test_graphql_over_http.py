import json
import subprocess
from collections import Counter
from pathlib import Path

from tests.support.programs import npm_install, require


def test_the_graphql_http_audit_passes_in_full(client):
    here = Path(__file__).parent
    npm_install(here)
    command = [require("node"), "audit.js", str(client.base_url.join("/graphql"))]
    results = json.loads(subprocess.run(command, cwd=here, check=True, capture_output=True).stdout)
    assert [result for result in results if result["status"] != "ok"] == []
    assert Counter(result["name"].split()[0] for result in results) == {"MUST": 13, "SHOULD": 23, "MAY": 25}
