import itertools
import json
import os

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from oxgang import Campaign
from oxgang.cli import oxgang

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the campaigns and settings of whoever runs it."""
    monkeypatch.setenv("OXGANG_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("OXGANG_CAMPAIGN", raising=False)


@pytest.fixture
def make(tmp_path):
    """Makes campaigns: by default 9x9 plains with the party at 0505, and weather that stays as it is."""
    numbers, made = itertools.count(1), []

    def create(rules=None, **options):
        options = {"size": (9, 9), "seed": 1, "terrain": "plains", "start": "0505"} | options
        path = tmp_path / f"campaign-{next(numbers)}.oxgang"
        made.append(Campaign.create(path, rules={"daily_weather": False} | (rules or {}), **options))
        return made[-1]

    yield create
    for campaign in made:
        campaign.close()


@pytest.fixture
def plains(make):
    return make()


class Terminal:
    def run(self, *arguments, input=None):
        arguments = [os.fspath(part) if isinstance(part, os.PathLike) else str(part) for part in arguments]
        return CliRunner().invoke(oxgang, arguments, input=input, catch_exceptions=False)

    def __call__(self, *arguments, input=None):
        result = self.run(*arguments, input=input)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, *arguments, input=None):
        return json.loads(self(*arguments, "--json", input=input))

    def refused(self, *arguments, input=None):
        result = self.run(*arguments, input=input)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr


@pytest.fixture
def cli(tmp_path_factory, monkeypatch):
    """The command line, run in an empty folder."""
    monkeypatch.chdir(tmp_path_factory.mktemp("folder"))
    return Terminal()
