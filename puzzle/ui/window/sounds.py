"""Quiet sounds, made from sine waves."""

import math
import wave
from array import array
from functools import cache
from io import BytesIO
from typing import Any

from puzzle.app.sound import Sound

_RATE = 22_050
# For each: its loudness from 0 to 1, the seconds that a note lasts, and the notes' pitches.
_TUNES = {
    Sound.STEP: (0.03, 0.04, [330]),
    Sound.PUSH: (0.1, 0.08, [165]),
    Sound.GOAL: (0.08, 0.1, [523, 784]),
    Sound.UNDO: (0.04, 0.04, [294, 220]),
    Sound.WIN: (0.09, 0.14, [523, 659, 784, 1047]),
}


class Sounds:
    """Plays sounds, and falls silent for good if the device fails."""

    def __init__(self) -> None:
        self._is_broken = False

    def play(self, sound: Sound) -> None:
        if self._is_broken:
            return
        try:
            _source(sound).play()
        except Exception:  # each platform's driver has errors of its own, and none may stop the game
            self._is_broken = True


def wave_file(sound: Sound) -> bytes:
    loudness, seconds, pitches = _TUNES[sound]
    length, samples = int(seconds * _RATE), array("h")
    for pitch in pitches:
        for index in range(length):
            envelope = min(1, index / 80) * (1 - index / length) ** 2  # no click at either end
            samples.append(int(32_767 * loudness * envelope * math.sin(math.tau * pitch * index / _RATE)))
    output = BytesIO()
    with wave.open(output, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return output.getvalue()


@cache
def _source(sound: Sound) -> Any:
    from pyglet import media  # importing it needs a display

    return media.load("sound.wav", BytesIO(wave_file(sound)), streaming=False)
