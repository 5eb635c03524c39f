import pytest

from puzzle.app.sound import Sound
from puzzle.ui.window.sounds import Sounds, wave_file


def test_a_broken_sound_device_is_given_up_on(monkeypatch):
    tries = []
    monkeypatch.setattr("puzzle.ui.window.sounds._source", lambda sound: tries.append(sound) or 1 / 0)
    sounds = Sounds()
    sounds.play(Sound.STEP)
    sounds.play(Sound.WIN)
    assert tries == [Sound.STEP]


@pytest.mark.parametrize("sound", Sound)
def test_every_sound_is_audible_and_quiet(sound):
    assert 300 < max(memoryview(wave_file(sound)[44:]).cast("h")) < 3300
