"""The committed files that follow from the declarations. A test fails when one has drifted."""

from pathlib import Path

from featroll.api.contracts import contract_files

ROOT = Path(__file__).resolve().parent.parent


def generated_files() -> dict[Path, bytes]:
    return {ROOT / "schema" / name: make() for name, make in contract_files().items()}


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
