"""Every table plays on at a steady pace, while its Marshal and four players each follow it on a stream."""

import asyncio
import json
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

from benchmarks.bare import games
from benchmarks.bare.games import Json
from benchmarks.club.wire import FAILURES, Connection, Refused, connect
from benchmarks.processes import ROOT
from deploy.stack import WebServer

PACE = 2  # seconds from one move of a table to its next
PATIENCE = 10  # seconds, after which a request has failed or a message is missed


@dataclass(frozen=True)
class Group:
    """The Marshal comes first, and logs."""

    campaign: str
    names: list[str]
    tokens: list[str]


@dataclass
class Tally:
    moves: int = 0
    games_ended: int = 0
    missed: int = 0
    errors: list[str] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)  # seconds, for each move and each of its listeners


class Listener:
    def __init__(self, port: int, token: str, session: str, tally: Tally) -> None:
        self.heard: dict[int, float] = {}
        self._tally = tally
        self._task = asyncio.create_task(self._listen(port, token, session))

    async def hear_of(self, revision: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while revision not in self.heard and not self._task.done():
                    await asyncio.sleep(0.02)

    def leave(self, sent: dict[int, float]) -> None:
        self._task.cancel()
        self._tally.missed += len(sent.keys() - self.heard.keys())
        self._tally.delays += [self.heard[revision] - sent[revision] for revision in sent.keys() & self.heard.keys()]

    async def _listen(self, port: int, token: str, session: str) -> None:
        last = 0
        try:
            async with connect(port, token) as connection:
                async for revision in connection.message_ids(f"{session}stream/"):
                    if revision <= last:
                        raise Refused(f"Revision {revision} came after {last}.")
                    self.heard[revision], last = time.monotonic(), revision
            raise Refused("A stream ended.")
        except FAILURES as error:
            self._tally.errors.append(repr(error))


class Table:
    def __init__(self, port: int, group: Group, moves: int, tally: Tally, rng: Random) -> None:
        self.port, self.group, self.tally = port, group, tally
        self.phase = rng.uniform(0, PACE)
        # All is worked out beforehand. A table begins anywhere in its first game, so that some games end.
        upcoming = self._games(rng)
        first = next(upcoming)
        begun = rng.randrange(len(games.SEATS), len(first))
        self.games = deque([(first[:begun], first[begun:])])
        while sum(len(rest) for _, rest in self.games) <= moves:
            self.games.append(([], next(upcoming)))
        self.listeners: list[Listener] = []
        self.sent: dict[int, float] = {}

    def _games(self, rng: Random) -> Iterator[list[Json]]:
        names = dict(zip(games.FACES, self.group.names[1:], strict=True))
        for seed in count(rng.getrandbits(32)):
            moves = games.given(games.game(seed))
            yield [move | {"name": names[move["name"]]} if "name" in move else move for move in moves]

    async def sit_down(self) -> None:
        async with connect(self.port, self.group.tokens[0]) as connection:
            await self._next_game(connection)

    async def play(self, start: float, moves: int) -> None:
        await asyncio.sleep(start + self.phase - time.monotonic())
        try:
            async with connect(self.port, self.group.tokens[0]) as connection:
                for number in range(moves):
                    await self._move(connection, due=start + self.phase + number * PACE)
        except FAILURES as error:
            self.tally.errors.append(repr(error))
        await self.get_up()

    async def move_now(self) -> None:
        async with connect(self.port, self.group.tokens[0]) as connection:
            await self._move(connection, due=time.monotonic())

    async def _move(self, connection: Connection, due: float) -> None:
        """Its delay counts from when it is due, so a server that holds a table up gains nothing by that."""
        await asyncio.sleep(due - time.monotonic())
        async with asyncio.timeout(PATIENCE):
            await connection.post(f"{self.session}moves/", {"moves": [self.left.popleft()], "revision": self.revision})
        self.revision += 1
        self.sent[self.revision] = due
        self.tally.moves += 1
        if not self.left:
            self.tally.games_ended += 1
            await self.get_up()
            await self._next_game(connection)

    async def _next_game(self, connection: Connection) -> None:
        played, rest = self.games.popleft()
        body = {"marshal": self.group.names[0], "moves": played or None}
        async with asyncio.timeout(PATIENCE):
            session = json.loads(await connection.post(f"/api/v1/campaigns/{self.group.campaign}/sessions/", body))
        self.session, self.left = f"/api/v1/sessions/{session['id']}/", deque(rest)
        self.revision: int = session["revision"]
        self.listeners = [Listener(self.port, token, self.session, self.tally) for token in self.group.tokens]
        await self._let_all_hear()

    async def get_up(self) -> None:
        await self._let_all_hear()
        for listener in self.listeners:
            listener.leave(self.sent)
        self.listeners, self.sent = [], {}

    async def _let_all_hear(self) -> None:
        await asyncio.gather(*(listener.hear_of(self.revision) for listener in self.listeners))


def seed(web: WebServer, tables: int) -> list[Group]:
    command = [sys.executable, "-m", "benchmarks.club.seed", str(tables)]
    env = web.env | {"DJANGO_SETTINGS_MODULE": "fronteira.settings"}
    return [Group(**json.loads(line)) for line in subprocess.check_output(command, cwd=ROOT, env=env).splitlines()]


def play(web: WebServer, groups: list[Group], moves: int) -> Tally:
    """This many moves at each table."""
    tally, rng = Tally(), Random(1)
    tables = [Table(web.port, group, moves, tally, rng) for group in groups]

    async def evening() -> None:
        for table in tables:
            await table.sit_down()
        start = time.monotonic()
        await asyncio.gather(*(table.play(start, moves) for table in tables))

    asyncio.run(evening())
    return tally


def play_in_turn(web: WebServer, groups: list[Group], moves: int) -> Tally:
    """With every stream open and one move at a time, so that a slow machine does the same work as a quick one."""
    tally, rng = Tally(), Random(1)
    tables = [Table(web.port, group, moves, tally, rng) for group in groups]

    async def evening() -> None:
        for step in (Table.sit_down, *[Table.move_now] * moves, Table.get_up):
            for table in tables:
                await step(table)

    asyncio.run(evening())
    return tally
