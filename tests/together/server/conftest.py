import pytest

from tests.together.server.harness import Shared


@pytest.fixture
def shared(site):
    with Shared(site.url) as shared:
        yield shared
