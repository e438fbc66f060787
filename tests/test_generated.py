import pytest

from scripts.generated import generated_files
from tests.support.programs import ROOT

FILES = generated_files()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_generated_file_has_not_drifted(path):
    current = path.read_bytes() == FILES[path]  # too long for pytest to compare line by line
    assert current, "run scripts/generate"


@pytest.mark.parametrize("path", sorted((ROOT / "schema").glob("*.*")), ids=lambda path: path.name)
def test_the_service_serves_each_contract_file(path, client):
    same = client.get(f"/schema/{path.name}").content == path.read_bytes()
    assert same
