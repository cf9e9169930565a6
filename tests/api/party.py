"""A Marshal and three players at the app's deck, each with a token, who know only what `legal_moves` tells them."""

from random import Random

from campaign import services
from campaign.models import User

RECORD_KEEPING = {"seat", "leave", "note", "ruling", "skip", "reshuffle", "end"}
DULL = ("scene", "difficulty", "peek", "deal", "stand")
NAMES = ("Bo", "Ash", "Mae", "Cy")
SEATS = """marshal: Bo
seat Ash legend "Doc" hearts carogna 2 vendetta 2
seat Mae legend "Dutch" diamonds carogna 2 vendetta 2
seat Cy legend "Crow" spades carogna 2 vendetta 2
"""


def accounts(owner, campaign):
    users = {name: User.objects.create_user(name.lower()) for name in NAMES}
    for name, user in users.items():
        services.add_member(owner, campaign, user)
        services.link_player(owner, services.add_player(owner, campaign, name), user)
    return users


class Party:
    def __init__(self, callers, session_id):
        self.callers, self.session_id, self.route = callers, session_id, f"sessions/{session_id}/"
        self.rng = Random(6)

    def view(self, who):
        return self.callers[who].get(self.route)

    def offers(self, who):
        return [offer for offer in self.view(who)["legal_moves"] if offer["type"] not in RECORD_KEEPING]

    def post(self, who, offer, **options):
        return self.callers[who].post(f"{self.route}moves/", {"moves": [offer]}, **options)

    def play(self, who, move, **fields):
        wanted = (fields | {"type": move}).items()
        return self.post(who, next(offer for offer in self.offers(who) if wanted <= offer.items()))

    def go_to_the_settle(self):
        """The logger calls a test if none is in play, and has everyone stand. Gives the revision."""
        view = self.view("Rosa")
        while "settle" not in (offers := {offer["type"]: offer for offer in reversed(view["legal_moves"])}):
            view = self.post("Rosa", next(offers[it] for it in DULL if it in offers))
        return view["revision"]

    def any_move(self):
        """Somebody who has a move makes one. An award is always on offer, and would never move the game on."""
        for who in self.rng.sample(NAMES, len(NAMES)):
            if offers := [offer for offer in self.offers(who) if offer["type"] != "award"]:
                assert not any("needs" in offer for offer in offers), offers
                return self.post(who, self.rng.choice(offers))
        raise AssertionError(f"Nobody has a move: {self.view('Bo')['prompt']}")
