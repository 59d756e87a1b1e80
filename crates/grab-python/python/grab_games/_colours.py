"""Colours for marks."""

from typing import Final


class Colour:
    """Some colours for `View.mark`, which takes any (red, green, blue)."""

    RED: Final = (220, 50, 47)
    ORANGE: Final = (240, 140, 20)
    YELLOW: Final = (245, 210, 40)
    GREEN: Final = (40, 160, 80)
    BLUE: Final = (40, 110, 220)
    PURPLE: Final = (140, 80, 200)
    WHITE: Final = (255, 255, 255)
    BLACK: Final = (0, 0, 0)
