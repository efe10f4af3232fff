import pytest
from serving import Served


@pytest.fixture
def served(plains):
    server = Served(plains.path)
    yield server
    server.stop()


@pytest.fixture
def shelf(tmp_path):
    """A server on no campaign, which offers those in OXGANG_HOME."""
    server = Served(folder=tmp_path)
    yield server
    server.stop()
