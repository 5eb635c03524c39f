"""Each platform's key events, in the order in which pyglet 2.1.19 sends them."""

import pytest
from pyglet.window import key

from puzzle.app.dialogs.dialog import Help
from puzzle.app.editor.actions import EditorActions
from puzzle.app.input.keymap import Keymap
from puzzle.app.play.actions import PlayActions
from puzzle.app.play.level.open_level import Mode
from puzzle.editor.document import PackDraft
from puzzle.ui.window.keyboard import Keyboard
from tests.app.harness import FRAME, app_on, line, walk
from tests.boards import TWO_BOXES

X11, WINDOWS, MACOS = PLATFORMS = "linux", "win32", "darwin"
SHIFT, CMD = key.MOD_SHIFT, key.MOD_COMMAND
everywhere = pytest.mark.parametrize("platform", PLATFORMS)


class Typist:
    def __init__(self, platform):
        self.platform, self.app = platform, app_on(TWO_BOXES)
        self.keyboard = Keyboard(self.app, platform)

    def down(self, symbol, text="", modifiers=0):
        if text and self.platform == MACOS:  # PygletTextView.keyDown_ interprets the key, then passes it on
            self.keyboard.text(text)
        self.keyboard.press(symbol, modifiers)
        if text and self.platform != MACOS:
            self.keyboard.text(text)

    def tap(self, symbol, text="", modifiers=0):
        self.down(symbol, text, modifiers)
        self.keyboard.release(symbol)

    def type(self, letters):
        for letter in letters:
            self.tap(ord(letter), letter)

    def command(self, symbol):
        """Presses and releases a key under Cmd, where AppKit keeps the release to itself."""
        self.down(key.LCOMMAND, modifiers=CMD)
        self.down(symbol, modifiers=CMD)
        self.keyboard.release(key.LCOMMAND)

    def wait(self):
        for _ in range(30):
            self.app.tick(FRAME)

    def edit(self):
        self.app.edit(PackDraft(), None)
        return self.app.screen

    @property
    def field(self):
        return self.app.dialog.fields[0].text


def naming_a_line(platform):
    """Returns a typist who is still holding the N that opened the form."""
    typist = Typist(platform)
    walk(typist.app, "u")
    typist.down(key.N, "n")
    return typist


@everywhere
def test_a_held_key_repeats_until_it_is_released(platform):
    typist = Typist(platform)
    walk(typist.app, "ud" * 5)
    typist.down(key.Z, "z")
    typist.wait()
    typist.keyboard.release(key.Z)
    typist.wait()
    assert typist.app.screen.open_level.game.moves == 7


def test_cmd_z_undoes_once_each_time():
    typist = Typist(MACOS)
    walk(typist.app, "udud")
    typist.down(key.LCOMMAND, modifiers=CMD)
    for _ in range(2):
        typist.down(key.Z, modifiers=CMD)
        typist.wait()
    assert line(typist.app) == "ud*ud"


def test_cmd_z_undoes_once_in_the_editor():
    typist = Typist(MACOS)
    editor = typist.edit()
    typist.type("nnn")
    typist.command(key.Z)
    typist.wait()
    assert editor.history.position == 2


def test_a_key_that_is_held_when_cmd_goes_down_stops_repeating():
    typist = Typist(MACOS)
    walk(typist.app, "udud")
    typist.down(key.Z, "z")
    typist.down(key.RCOMMAND, modifiers=CMD)
    typist.wait()
    assert (line(typist.app), typist.keyboard.is_down(key.RCOMMAND)) == ("udu*d", True)


@pytest.mark.parametrize("platform", [X11, MACOS])
def test_a_key_that_comes_up_under_another_symbol_stops_repeating(platform):
    typist = Typist(platform)
    typist.app.services.preferences.bind(PlayActions, PlayActions.UNDO, "Comma")
    walk(typist.app, "udud")
    typist.down(key.COMMA, ",")
    typist.down(key.LSHIFT, modifiers=SHIFT)
    typist.keyboard.release(key.LESS)
    typist.wait()
    assert line(typist.app) == "udu*d"


@everywhere
@pytest.mark.parametrize("is_released_first", [True, False])
def test_a_form_gets_every_letter_but_the_one_that_opened_it(platform, is_released_first):
    typist = naming_a_line(platform)
    typist.keyboard.text("n")  # the system's repeat
    if is_released_first:
        typist.keyboard.release(key.N)
    typist.type("boxer 1/2")
    assert typist.field == "boxer 1/2"


@everywhere
def test_a_name_can_begin_with_the_letter_that_opened_its_form(platform):
    typist = naming_a_line(platform)
    typist.keyboard.release(key.N)
    typist.type("nook")
    assert typist.field == "nook"


@everywhere
def test_a_field_in_the_editor_gets_its_first_letter(platform):
    typist = Typist(platform)
    editor = typist.edit()
    typist.tap(key.F2)
    typist.type("boxer")
    assert editor.field.box.text == "boxer"


@pytest.mark.parametrize(
    ("platform", "symbol"), [(MACOS, None), (X11, key.user_key(47)), (WINDOWS, key.user_key(0xC0))]
)
def test_letters_outside_ascii_are_typed(platform, symbol):
    typist = naming_a_line(platform)
    typist.keyboard.release(key.N)
    for letter in "éöж":
        typist.tap(symbol, letter)
    assert typist.field == "éöж"


@pytest.mark.parametrize("in_editor", [False, True])
@pytest.mark.parametrize(
    ("platform", "symbol"),
    [
        (X11, key.QUESTION),
        (MACOS, key.QUESTION),
        pytest.param(WINDOWS, key.SLASH, id="Windows, US"),
        pytest.param(WINDOWS, key.COMMA, id="Windows, French"),
        pytest.param(WINDOWS, key.user_key(0xDB), id="Windows, German"),
        pytest.param(WINDOWS, key.PLUS, id="Windows, Swedish"),
        pytest.param(WINDOWS, key._7, id="Windows, Russian"),
    ],
)
def test_a_question_mark_opens_and_closes_the_help(platform, symbol, in_editor):
    typist = Typist(platform)
    if in_editor:
        typist.edit()
    typist.tap(symbol, "?", SHIFT)
    assert isinstance(typist.app.dialog, Help)
    typist.tap(symbol, "?", SHIFT)
    assert typist.app.dialog is None


@pytest.mark.parametrize(
    ("platform", "symbol", "text", "modifiers", "meaning"),
    [
        (X11, key.PLUS, "+", SHIFT, "ZOOM_IN"),
        (MACOS, key.PLUS, "+", SHIFT, "ZOOM_IN"),
        (MACOS, key.NUM_ADD, "+", 0, "ZOOM_IN"),
        pytest.param(WINDOWS, key.EQUAL, "+", SHIFT, "ZOOM_IN", id="Windows, US"),
        pytest.param(WINDOWS, key.PLUS, "+", 0, "ZOOM_IN", id="Windows, German"),
        pytest.param(WINDOWS, key._1, "+", SHIFT, "ZOOM_IN", id="Windows, Swiss"),
        pytest.param(WINDOWS, key._6, "-", 0, "ZOOM_OUT", id="Windows, French"),
    ],
)
def test_plus_and_minus_zoom_wherever_they_are(platform, symbol, text, modifiers, meaning):
    typist, asked = Typist(platform), []
    typist.app.screen.perform = asked.append
    typist.tap(symbol, text, modifiers)
    typist.edit().perform = asked.append
    typist.tap(symbol, text, modifiers)
    assert asked == [getattr(PlayActions, meaning), getattr(EditorActions, meaning)]


@pytest.mark.parametrize(
    ("platform", "stored", "symbol", "text", "modifiers"),
    [
        (WINDOWS, "Shift+Slash", key.SLASH, "?", SHIFT),
        (WINDOWS, "User_key(dc)", key.user_key(0xDC), "", 0),  # a dead key, which types nothing
        (X11, "Shift+?", key.QUESTION, "?", SHIFT),
        (X11, "Shift+Insert", key.INSERT, "", SHIFT),
        (X11, "8", key.NUM_8, "8", key.MOD_NUMLOCK),
        (MACOS, "Ctrl+K", key.K, "", CMD),
    ],
)
def test_a_key_that_the_player_chose_keeps_its_action(platform, stored, symbol, text, modifiers):
    typist = Typist(platform)
    typist.app.services.preferences.set("Keys", {"RIGHT": stored})
    typist.tap(symbol, text, modifiers)
    assert line(typist.app) == "R*"


@everywhere
def test_the_keypad_walks_with_num_lock_on_or_off(platform):
    typist = Typist(platform)
    for digit in "8642":
        typist.tap(key.NUM_0 + int(digit), digit, key.MOD_NUMLOCK)
    for symbol in (key.NUM_UP, key.NUM_RIGHT, key.NUM_LEFT, key.NUM_DOWN):
        typist.tap(symbol)
    assert line(typist.app) == "urldurld*"


def test_the_keypad_gives_digits_where_digits_are_wanted():
    typist, asked = naming_a_line(X11), []
    for digit in "142":
        typist.tap(key.NUM_0 + int(digit), digit)
    assert typist.field == "142"
    typist.tap(key.ESCAPE)
    walk(typist.app, "dRRlldRR")
    typist.tap(key.NUM_2, "2")
    assert "no rank 2" in typist.app.services.notices.shown.text
    typist.edit().perform = asked.append
    typist.tap(key.NUM_4, "4")
    assert asked == [EditorActions.BOX]


def test_shift_insert_pastes_into_a_form_the_game_and_the_editor():
    typist = naming_a_line(WINDOWS)
    typist.app.services.clipboard.text = "RR"
    typist.tap(key.INSERT, modifiers=SHIFT)
    assert typist.field == "RR"
    typist.tap(key.ESCAPE)
    typist.tap(key.INSERT, modifiers=SHIFT)
    assert typist.app.screen.open_level.mode is Mode.WATCHING
    typist.tap(key.ESCAPE)
    editor = typist.edit()
    typist.tap(key.F2)
    typist.tap(key.INSERT, modifiers=SHIFT)
    assert editor.field.box.text == "RR"


def test_option_is_not_taken_for_the_key_that_is_being_chosen():
    typist = Typist(MACOS)
    typist.type("o")
    typist.tap(key.END)
    typist.tap(key.RETURN, "\r")
    typist.down(key.LOPTION, modifiers=key.MOD_ALT | key.MOD_OPTION)
    typist.tap(key.J, "∆", key.MOD_ALT | key.MOD_OPTION)
    assert list(typist.app.services.preferences.string_map("Keys").values()) == ["Alt+J"]


def test_ctrl_q_asks_to_quit_even_in_a_form():
    typist = naming_a_line(WINDOWS)
    typist.tap(key.Q, modifiers=key.MOD_CTRL)
    assert typist.app.has_quit


@pytest.mark.parametrize(("is_azerty", "moves", "undo_key"), [(True, "urld*", "U"), (False, "R*R", "Z")])
def test_z_q_s_d_walk_on_azerty_alone(is_azerty, moves, undo_key):
    typist = Typist(X11)
    typist.app.services.preferences.is_azerty = is_azerty
    typist.type("zdqs" if is_azerty else "ddzq")
    assert (line(typist.app), typist.app.screen.keymap.label(PlayActions.UNDO)) == (moves, undo_key)


def test_on_azerty_ctrl_z_and_a_chosen_z_still_undo():
    assert Keymap(PlayActions, {}, is_azerty=True).action_for("Ctrl+Z", Mode.PLAYING) is PlayActions.UNDO
    assert (
        Keymap(PlayActions, {"UNDO": "Z"}, is_azerty=True).action_for("Z", Mode.PLAYING) is PlayActions.UNDO
    )
