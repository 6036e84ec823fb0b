import pytest

from sapper.store import Store


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SAPPER_DATA_DIR", str(tmp_path / "my data?"))
    return tmp_path / "my data?"


@pytest.fixture
def store(folder):
    with Store(strict=True) as opened:
        yield opened
