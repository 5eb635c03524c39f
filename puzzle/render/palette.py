"""Every colour in the game."""

from dataclasses import dataclass

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Palette:
    background: Colour = (27, 34, 46)
    panel: Colour = (35, 44, 59)
    card: Colour = (44, 55, 73)
    button: Colour = (62, 77, 101)
    text: Colour = (238, 240, 244)
    muted_text: Colour = (163, 175, 194)
    accent: Colour = (112, 204, 162)
    warning: Colour = (245, 190, 110)

    floor: Colour = (233, 224, 205)
    wall: Colour = (96, 117, 150)
    box: Colour = (228, 162, 78)
    goal: Colour = (66, 160, 122)
    player: Colour = (230, 102, 96)
    eye: Colour = (255, 253, 248)
    ink: Colour = (30, 34, 48)


DEFAULT_PALETTE = Palette()


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
