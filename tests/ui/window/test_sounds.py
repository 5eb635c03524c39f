import pytest

from puzzle.app.sound import Sound
from puzzle.ui.window.sounds import Sounds, wave_file


def test_a_broken_sound_device_is_given_up_on(monkeypatch):
    tries = []
    monkeypatch.setattr("puzzle.ui.window.sounds._source", lambda sound, _: tries.append(sound) or 1 / 0)
    sounds = Sounds()
    sounds.play(Sound.STEP, 60)
    sounds.play(Sound.WIN, 60)
    assert tries == [Sound.STEP]


@pytest.mark.parametrize("sound", Sound)
def test_every_sound_is_audible_and_quiet(sound):
    assert 300 < max(memoryview(wave_file(sound, 60)[44:]).cast("h")) < 3300


def test_each_step_of_the_volume_is_louder_and_none_clips():
    peaks = [max(memoryview(wave_file(Sound.PUSH, volume)[44:]).cast("h")) for volume in range(20, 101, 20)]
    assert peaks == sorted(set(peaks))
    assert peaks[-1] < 20_000
