import pytest

from puzzle.engine.wording import without_secrets
from puzzle.protocol.links import (
    LevelLink,
    PackLink,
    SignInLink,
    is_link,
    reach_of,
    read_link,
    read_sign_in_link,
)

SERVER, ID = "https://board.test/games", "0123456789abcdef"


@pytest.mark.parametrize(
    ("path", "link"),
    [
        ("/packs/ann.rooms", PackLink(SERVER, "ann.rooms")),
        ("/packs/ann.rooms/standings?page=2", PackLink(SERVER, "ann.rooms")),
        ("/api/v1/packs/caf%C3%A9/levels.sok", PackLink(SERVER, "caf\u00e9")),
        (f"/levels/{ID}?pack=ann.rooms#board", LevelLink(SERVER, ID)),
        (f"/api/v1/levels/{ID}/level.sok", LevelLink(SERVER, ID)),
        ("/levels/easy.sok", None),
        ("/get?file=/packs/easy", None),
    ],
)
def test_a_page_or_a_file_names_its_pack_or_level(path, link):
    assert read_link(SERVER + path) == link


def test_a_sign_in_link_reads_as_it_is_written():
    link = SignInLink(SERVER, "abc123")
    assert str(link) == f"{SERVER}/join#token=abc123"
    assert (read_sign_in_link(f" {link}\n"), read_sign_in_link("abc123")) == (link, None)


def test_a_pasted_board_with_an_address_in_it_is_no_link():
    assert (is_link(f"{SERVER}\n"), is_link(f"{SERVER}\n#####")) == (True, False)


def test_a_link_to_this_machine_says_so():
    hosts = ["localhost", "127.0.0.2", "[::1]", "0.0.0.0", "192.168.1.20", "pushback.example"]
    assert [bool(reach_of(f"http://{host}:8000")) for host in hosts] == [True] * 4 + [False] * 2


@pytest.mark.parametrize("start", ["/edt#", "/edit/", "/edit%23", "/edit", "#", "/join#token="])
def test_a_message_hides_the_secret_of_a_mistyped_link(start):
    assert "0123" not in without_secrets(f"{SERVER}{start}{ID * 3}: there is no such file")


def test_a_message_keeps_boards_and_level_ids():
    assert without_secrets(text := f"#v############## in {SERVER}/levels/{ID}#board") == text
