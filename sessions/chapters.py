"""A session's moves, scene by scene."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.events import SceneResumed, SceneStarted
from engine.moves import CallDuel, CallScene, DrawGun
from engine.narration import scene_name
from engine.words import in_edition
from sessions.history import ToldMove


@dataclass(frozen=True)
class Chapter:
    """A scene, with all that followed it up to the next. The first chapter is what came before any."""

    heading: str
    title: str = ""
    moves: list[ToldMove] = field(default_factory=list)


def chapters_of(moves: Iterable[ToldMove], edition: str) -> list[Chapter]:
    chapters = [Chapter("Sitting down")]
    for told in moves:
        # Nobody calls sudden death or a resumed scene: the move that brings it on ends the chapter before.
        called = isinstance(told.move, CallScene | CallDuel | DrawGun)
        if not called:
            chapters[-1].moves.append(told)
        for event in (it.event for it in told.events):
            if isinstance(event, SceneStarted):
                kind = in_edition(scene_name(event.kind, blind=event.blind), edition)
                chapters.append(Chapter(f"Scene {event.number} · {kind}", event.title))
            elif isinstance(event, SceneResumed):
                chapters.append(Chapter(f"Scene {event.number} · resumed"))
        if called:
            chapters[-1].moves.append(told)
    return [chapter for chapter in chapters if chapter.moves]
