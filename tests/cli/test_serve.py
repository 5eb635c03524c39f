def test_without_the_extra_serve_says_what_to_install(puzzle, monkeypatch):
    monkeypatch.setattr("puzzle.cli.server_setup.find_spec", lambda name: None)
    assert 'pip install ".[server]"' in puzzle("serve").err
