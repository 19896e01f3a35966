"""Which of the theme's class colours each class gets."""

from dataclasses import replace
from functools import lru_cache

from playground.core.dataset import MAX_CLASSES, Dataset
from playground.pictures.theme import Theme

# The names of classes that ask for each of the theme's colours, in the theme's order
_WORDS = (
    "orange yellow gold 橙 黄",
    "blue 蓝",
    "green 绿",
    "pink magenta 粉 粉红",
    "cyan 青",
    "red 红",
    "purple violet 紫",
    "olive",
    "brown maroon 棕",
    "grey gray black 灰 黑",
)
_NAMED = {word: place for place, words in enumerate(_WORDS) for word in words.split()}


def palette(data: Dataset) -> tuple[int, ...]:
    """For each class, and each class that may yet be added, its place among the theme's colours."""
    return _palette(data.classes, data.colours)


def coloured(theme: Theme, data: Dataset) -> Theme:
    """The theme, with its class colours in the order of these classes."""
    return _reordered(theme, palette(data))


@lru_cache(maxsize=16)
def _palette(names: tuple[str, ...], chosen: tuple[int, ...]) -> tuple[int, ...]:
    places = dict(enumerate(chosen))
    for label, name in enumerate(names):  # A class called "Red" must not be drawn blue.
        place = _NAMED.get(name.casefold().removesuffix("色"))
        if place is not None and place not in places.values():
            places.setdefault(label, place)
    free = (place for place in range(MAX_CLASSES) if place not in places.values())
    return tuple(places[label] if label in places else next(free) for label in range(MAX_CLASSES))


@lru_cache(maxsize=16)
def _reordered(theme: Theme, places: tuple[int, ...]) -> Theme:
    return replace(theme, classes=tuple(theme.classes[place] for place in places))
