"""Counting the starts of a published level, in a real browser."""

import pytest

from tests.browsers import expect, join, open_level, stands_at, walk
from tests.leaderboard.harness import hall

pytestmark = pytest.mark.browser


def test_a_browser_starts_a_level_once_with_no_cookie_even_across_an_edit(serve, new_page):
    site, page, starts = serve(), new_page(), []
    site.publish_pack("ann", 5)
    join(page, site, "bob")
    page.on("request", lambda request: request.url.endswith("/starts") and starts.append(request))
    open_level(page, site, hall(5))
    stands_at(page, "0 / 0")
    assert starts == []
    with page.expect_response("**/starts"):
        walk(page, "RR")
    assert "cookie" not in starts[0].all_headers()

    site.publish_pack("ann", 6)
    page.reload()
    page.wait_for_url(f"**/{hall(6).id}")
    walk(page, "R" * 6)
    expect(page.locator("#own-rank")).to_contain_text("rank 1 of 1")
    assert len(starts) == 1

    (cookie,) = (each for each in page.context.cookies() if each["name"].removeprefix("pushback").isdigit())
    page.context.add_cookies([cookie | {"value": site.tokens["ann"]}])
    page.goto(f"{site.url}/packs/ann.halls")
    expect(page.locator("a.card")).to_contain_text("1 started 1 solved par 6 not beaten", use_inner_text=True)
