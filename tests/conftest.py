import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache_and_config(tmp_path_factory):
    os.environ["PROPJUDGE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["PROPJUDGE_LANGUAGES"] = os.devnull


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
