def test_a_bad_address_gets_a_plain_page_and_only_the_api_gives_the_validators_words(site):
    unknown = site.http.get("/no/such/page")
    for path in ("/solutions/7.", "/solutions/x?page=x"):
        page = site.http.get(path)
        assert (page.status_code, "There is no such page." in page.text) == (unknown.status_code, True)
    for path, sentence in [
        ("/packs/samples?page=x", "has no valid page number"),
        ("/packs/samples?page=0", "has no valid page number"),
        ("/player", "lacks a name"),
    ]:
        page = site.http.get(path)
        assert (page.status_code, sentence in page.text, "query." in page.text) == (422, True, False)
    assert site.get("/solutions/7.").json()["detail"].startswith("path.solution_id: ")
