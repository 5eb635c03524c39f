"""The themes. The pictures add a few fixed shades, and the site's style sheet repeats the default theme."""

from dataclasses import dataclass, replace
from functools import cache

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Palette:
    """One theme's colours, by their use."""

    background: Colour = (27, 34, 46)
    panel: Colour = (35, 44, 59)
    card: Colour = (44, 55, 73)
    button: Colour = (62, 77, 101)
    text: Colour = (238, 240, 244)
    muted_text: Colour = (163, 175, 194)
    accent: Colour = (112, 204, 162)
    on_accent: Colour = (30, 34, 48)
    warning: Colour = (245, 190, 110)

    floor: Colour = (233, 224, 205)
    wall: Colour = (96, 117, 150)
    box: Colour = (228, 162, 78)
    goal: Colour = (66, 160, 122)
    player: Colour = (230, 102, 96)
    spikes: Colour = (58, 66, 84)
    switch: Colour = (140, 84, 208)
    water: Colour = (52, 132, 196)
    danger: Colour = (214, 48, 49)
    hint: Colour = (36, 104, 220)
    tick: Colour = (255, 253, 248)
    eye: Colour = (255, 253, 248)
    ink: Colour = (30, 34, 48)
    wall_marks: str = "bricks"
    """Which of the patterns in `tiles.py` the walls have."""


AUTHOR_COLOURS: tuple[Colour, ...] = (
    (206, 48, 122),
    (112, 76, 222),
    (0, 128, 140),
    (196, 78, 16),
    (52, 128, 40),
    (166, 52, 192),
    (128, 76, 52),
    (138, 104, 0),
    (200, 44, 52),
    (92, 104, 124),
)
"""One for each author of a shared pack, in every theme. White lettering reads on all of them."""
ON_AUTHOR_COLOUR: Colour = (255, 255, 255)

DEFAULT_PALETTE = Palette()
THEMES = {
    "Dark": DEFAULT_PALETTE,
    "Light": Palette(
        background=(243, 245, 248),
        panel=(226, 231, 238),
        card=(252, 253, 254),
        button=(203, 213, 227),
        text=(28, 35, 48),
        muted_text=(78, 91, 112),
        accent=(20, 118, 84),
        on_accent=(255, 255, 255),
        warning=(160, 72, 8),
        floor=(243, 233, 212),
        wall=(122, 143, 176),
    ),
    "High contrast": Palette(
        background=(0, 0, 0),
        panel=(14, 14, 14),
        card=(36, 36, 36),
        button=(78, 78, 78),
        text=(255, 255, 255),
        muted_text=(226, 226, 226),
        accent=(80, 255, 170),
        on_accent=(0, 0, 0),
        warning=(255, 224, 70),
        floor=(16, 16, 16),
        wall=(178, 190, 216),
        box=(255, 196, 0),
        goal=(40, 235, 140),
        player=(255, 110, 200),
        spikes=(245, 245, 245),
        switch=(186, 120, 255),
        water=(0, 84, 200),
        danger=(255, 70, 70),
        hint=(70, 150, 255),
        tick=(0, 0, 0),
        ink=(0, 0, 0),
    ),
}


# Each bundled pack's floor, wall and wall marks. The pieces never change, to be known at a glance.
LOOKS: dict[str, tuple[Colour, Colour, str]] = {
    "courtyard": ((232, 228, 204), (78, 122, 76), "leaves"),
    "manor": ((240, 222, 198), (138, 78, 76), "panels"),
    "mirrors": ((230, 230, 243), (128, 116, 178), "glints"),
    "stockroom": ((222, 221, 214), (106, 112, 120), "rivets"),
    "spikes": ((243, 231, 206), (158, 120, 84), "cracks"),
    "drawbridges": ((226, 228, 216), (72, 122, 132), "stones"),
    "keepsakes": ((246, 230, 220), (170, 100, 122), "panels"),
    "clockwork": ((238, 230, 208), (150, 122, 62), "rivets"),
    "tapestry": ((232, 230, 240), (70, 92, 170), "leaves"),
    "moat": ((222, 228, 222), (74, 104, 96), "bricks"),
}


@cache
def with_look(palette: Palette, pack: str) -> Palette:
    """Returns the theme as a bundled pack has it. High contrast is the same everywhere."""
    if pack not in LOOKS or palette is THEMES["High contrast"]:
        return palette
    floor, wall, wall_marks = LOOKS[pack]
    return replace(palette, floor=floor, wall=wall, wall_marks=wall_marks)


@cache
def tinted(palette: Palette, pack: str) -> Palette:
    """Returns the theme with the hue of a bundled pack's walls in all that surrounds the board."""
    if pack not in LOOKS or palette is THEMES["High contrast"]:
        return palette
    wall = LOOKS[pack][1]

    def tint(colour: Colour) -> Colour:
        grey, walls_grey = sum(colour) / 3, sum(wall) / 3
        strength = 0.36 if grey < 128 else 0.14
        red, green, blue = (min(255, round(grey + (each - walls_grey) * strength)) for each in wall)
        return red, green, blue

    background, panel, card, button, muted_text = map(
        tint, (palette.background, palette.panel, palette.card, palette.button, palette.muted_text)
    )
    return replace(
        palette, background=background, panel=panel, card=card, button=button, muted_text=muted_text
    )


@cache
def played_backwards(palette: Palette) -> Palette:
    """Returns the theme in violet, so that nobody can doubt which way time runs. The pieces stay."""
    violet, is_dark = (124, 58, 237), sum(palette.background) < sum(palette.text)
    return replace(
        palette,
        background=mix(palette.background, violet, 0.2),
        panel=mix(palette.panel, violet, 0.2),
        card=mix(palette.card, violet, 0.2 if is_dark else 0.06),
        button=mix(palette.button, violet, 0.2),
        accent=(208, 178, 255) if is_dark else (91, 33, 182),
        floor=mix(palette.floor, violet, 0.1),
        wall=mix(palette.wall, violet, 0.45),
    )


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
