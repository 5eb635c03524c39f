import pytest

from tests.leaderboard.web.sharing.harness import Shared


@pytest.fixture
def shared(site):
    with Shared(site.url) as shared:
        yield shared
