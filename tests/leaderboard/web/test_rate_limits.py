import pytest

from puzzle.leaderboard.web.rate_limits import network_of
from tests.boards import CORRIDOR


@pytest.mark.slow
def test_each_token_has_a_rate_limit(start):
    site = start(limits="memory://")
    *allowed, refused = (site.submit("ann", CORRIDOR, "RR") for _ in range(61))
    assert {response.status_code for response in allowed} == {200}
    assert (refused.status_code, site.submit("bob", CORRIDOR, "RR").status_code) == (429, 200)
    assert 1 <= int(refused.headers["Retry-After"]) <= 60


@pytest.mark.slow
def test_packs_and_levels_share_a_tokens_rate_of_publishing(start):
    site = start(limits="memory://")
    assert {site.publish_pack("ann", 1).status_code for _ in range(29)} == {201}
    assert (site.publish("ann").status_code, site.publish_pack("ann", 1).status_code) == (201, 429)
    assert (site.withdraw("ann").status_code, site.publish_pack("bob", 1).status_code) == (200, 201)


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("2001:db8::1", "2001:db8::2", True),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("192.0.2.1", "192.0.2.2", False),
    ],
)
def test_what_counts_as_one_address(first, second, is_same):
    assert (network_of((first, 1)) == network_of((second, 2))) == is_same
