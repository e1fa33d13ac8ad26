"""The diagrams, as pictures with their words beside them. The app's page and the printed one lay them out."""

from typing import NamedTuple

from companion.ui.learning import pictures
from companion.ui.lesson import Lesson


class Strip(NamedTuple):
    svg: str
    size: tuple[int, int]
    title: str
    text: str


class Diagram(NamedTuple):
    title: str
    strips: tuple[Strip, ...]
    note: str


def turn(title: str, lesson: Lesson) -> Diagram:
    strips = (
        Strip(pictures.step(each.id), pictures.STEP, f"{number}  {each.name}", each.prompt)
        for number, each in enumerate(lesson.stages, 1)
    )
    return Diagram(title, tuple(strips), lesson.next_turn)


def travel(lesson: Lesson) -> Diagram:
    piles = (Strip(pictures.step(each.id), pictures.STEP, each.name, each.onward) for each in lesson.piles)
    routes = (Strip(pictures.ring(each), pictures.RING, each.name, each.detail) for each in lesson.routes)
    return Diagram(lesson.travel_title, (*piles, *routes), lesson.travel_note)
