"""Quiet sounds, made from sine waves."""

import math
import wave
from array import array
from functools import cache
from io import BytesIO
from typing import Any

from puzzle.app.sound import Sound

_RATE = 22_050
_USUAL_VOLUME = 60
# For each: its loudness from 0 to 1 at the usual volume, the seconds that a note lasts, and their pitches.
_TUNES = {
    Sound.STEP: (0.03, 0.04, [330]),
    Sound.PUSH: (0.1, 0.08, [165]),
    Sound.GOAL: (0.08, 0.1, [523, 784]),
    Sound.UNDO: (0.04, 0.04, [294, 220]),
    Sound.WIN: (0.09, 0.14, [523, 659, 784, 1047]),
    Sound.FANFARE: (0.1, 0.15, [392, 523, 659, 784, 659, 784, 1047, 1319]),
}


class Sounds:
    """Plays sounds, and falls silent for good if the device fails."""

    def __init__(self) -> None:
        self._is_broken = False

    def play(self, sound: Sound, volume: int) -> None:
        if self._is_broken or not volume:
            return
        try:
            _source(sound, volume).play()
        except Exception:  # each platform's driver has errors of its own, and none may stop the game
            self._is_broken = True


def wave_file(sound: Sound, volume: int) -> bytes:
    loudness, seconds, pitches = _TUNES[sound]
    loudness *= (volume / _USUAL_VOLUME) ** 2  # so that equal steps sound about equal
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
def _source(sound: Sound, volume: int) -> Any:
    from pyglet import media  # importing it needs a display

    return media.load("sound.wav", BytesIO(wave_file(sound, volume)), streaming=False)
