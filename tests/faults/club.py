"""Clients that behave as the API's guide says, and remember all that they were told."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from threading import Event, Thread
from uuid import uuid4

import httpx

from tests.sessions.nights import MAE_WINS

PATIENCE = 60  # seconds, as is the next
RETRY = 0.2
# Every table seats the same two legends, so that their games meet in the same ledgers.
SEATS = """
seat Ash legend "Dutch" spades carogna 2 vendetta 1
seat Mae legend "Calamity" diamonds carogna 1 vendetta 2
"""
LONGEST_GAME = 40  # revisions, after which a game with the app's deck is ended between two scenes
NOT_PLAY = {"seat", "leave", "note", "ruling", "skip", "reshuffle", "end", "award"}


def eventually(look, pause=0.01):
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(pause)
    return found


class Club:
    """An owner, and a new campaign of theirs."""

    def __init__(self, url, token):
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=f"{url}/api/v1/", headers=headers, trust_env=False, timeout=PATIENCE)
        self.setbacks = Counter()
        self.route = f"campaigns/{self.post('campaigns/', {'name': 'Dust and Bones'})['id']}/"

    def once(self, method, route, body=None, key=None):
        """The answer, or None if it should be sent again. Any other failure is the server's fault."""
        try:
            answer = self.http.request(method, route, json=body, headers={"Idempotency-Key": key} if key else {})
        except (httpx.NetworkError, httpx.RemoteProtocolError):
            self.setbacks["no answer"] += 1
            return None
        if answer.status_code == 503:
            assert int(answer.headers["Retry-After"]) > 0
            self.setbacks[answer.json()["code"]] += 1
            return None
        assert answer.is_success, (route, body, answer.text)
        return answer.json()

    def get(self, route):
        return eventually(lambda: self.once("GET", route), RETRY)

    def post(self, route, body, key=None):
        key = key or uuid4().hex
        return eventually(lambda: self.once("POST", route, body, key), RETRY)

    def every(self, route):
        page = self.get(route)
        return page["results"] + (self.every(page["next"]) if page["next"] else [])

    def subscribe(self, receiver):
        self.post(f"{self.route}webhooks/", {"url": receiver.url, "events": ["session.started", "session.finished"]})

    @contextmanager
    def playing(self, *decks):
        """A table for each deck, playing game after game as fast as it can. Gives the list of games, which grows."""
        games, closing = [], Event()

        def play(seed, deck):
            rng = Random(seed)
            while not closing.is_set():
                games.append(game := Game(self, deck))
                while not (game.finished or closing.is_set()):
                    game.play(game.next_move(rng))

        def moves():
            for table in tables:
                if table.done():
                    table.result()
            return sum(game.view["revision"] for game in games)

        def wait_for(more):
            target = moves() + more
            eventually(lambda: moves() >= target)

        with ThreadPoolExecutor(len(decks)) as pool:
            tables = [pool.submit(play, *each) for each in enumerate(decks)]
            try:
                yield games, wait_for
            finally:
                closing.set()
        moves()

    def check(self, games):
        """The server holds what it acknowledged, once, and nothing else."""
        stored = {session["id"]: session for session in self.every(f"{self.route}sessions/")}
        assert stored.keys() == {game.id for game in games}
        for game in games:
            for key in ("revision", "status", "winner", "table"):
                assert stored[game.id][key] == game.view[key]
            events = self.every(f"{game.route}events/")
            # By type: a card that was face down in the answer may have been turned up since.
            assert [(it["revision"], it["type"]) for it in events] == game.events
        wins = Counter(game.view["winner"] for game in games)
        sheets = {sheet["name"]: sheet["wins"] for sheet in self.every(f"{self.route}characters/")}
        assert sheets == {"Dutch": wins["Ash"], "Calamity": wins["Mae"]}


class Game:
    def __init__(self, club, deck="physical"):
        self.club, self.events, self.lines = club, [], MAE_WINS.strip().splitlines()
        self._note(club.post(f"{club.route}sessions/", {"log": SEATS, "deck": deck}))
        self.id, self.route = self.view["id"], f"sessions/{self.view['id']}/"

    @property
    def finished(self):
        return self.view["status"] == "finished"

    def next_move(self, rng):
        if self.view["deck_kind"] == "physical":
            return {"text": self.lines.pop(0)}
        offers = [offer for offer in self.view["legal_moves"] if offer["type"] not in NOT_PLAY]
        if self.view["revision"] >= LONGEST_GAME and self.view["prompt"]["type"] == "scene":
            still_in = next(seat["name"] for seat in self.view["seats"] if not seat["out"])
            return {"text": f"ruling {still_in} wins"}
        # Mostly the plain way on, so that a game is soon over.
        plain = [offer for offer in offers if offer["type"] in ("stand", "settle", "deal", "bounty")]
        return {"moves": [rng.choice(plain if plain and rng.random() < 0.8 else offers)]}

    def play(self, body, key=None):
        """It sends no revision, so only the key keeps a move that is sent twice from being made twice."""
        route, key, before = f"{self.route}moves/", key or uuid4().hex, self.view["revision"]
        if (answer := self.club.once("POST", route, body, key)) is None:
            if self.club.get(self.route)["revision"] > before:
                self.club.setbacks["stored, but not acknowledged"] += 1
            answer = self.club.post(route, body, key)
        assert answer["revision"] == before + 1
        self._note(answer)

    def _note(self, answer):
        self.events += [(answer["revision"], event["type"]) for event in answer["events"]]
        self.view = answer


class Follower:
    """One connection to a game's stream. It never connects again, so a stream that is dropped fails the test."""

    def __init__(self, game):
        self.game, self.first, self.heard = game, game.view["revision"] + 1, []
        request = game.club.http.build_request("GET", f"{game.route}stream/", params={"after": self.first - 1})
        self.stream = game.club.http.send(request, stream=True).raise_for_status()
        Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(httpx.HTTPError):
            for line in self.stream.iter_lines():
                if line.startswith("data: ") and (message := json.loads(line[6:]))["kind"] == "moves":
                    self.heard.append(message["revision"])

    def catches_up(self):
        last = self.game.view["revision"]
        eventually(lambda: last in self.heard)
        assert self.heard == list(range(self.first, last + 1))


def hears_of(receiver, games):
    """Waits for the start and the end of each game. One that is sent twice must have one id."""
    owed = {("session.started", game.id) for game in games}
    owed |= {("session.finished", game.id) for game in games if game.finished}
    ids = {}
    while ids.keys() < owed:
        told = receiver.next()
        news = (told.json["type"], told.json["data"]["session"]["id"])
        assert ids.setdefault(news, told.headers["webhook-id"]) == told.headers["webhook-id"]
    assert ids.keys() == owed
