"""What the page's script calls. Everything goes in and out as JSON, with the changes that it must store."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path

from engine.core.language import speaking
from sessions.packing.links import CAMPAIGN_FRAGMENT
from sessions.pocket.errands import Errand, Errands, Reply
from sessions.pocket.records import Night
from sessions.pocket.store import Missing, Store
from sessions.pocket.views import home, night, table
from sessions.pocket.views.http import Request, Response, Site, page
from sessions.pocket.views.new_night import new_night

_NIGHT = r"#/nights/(?P<night>\w+)/"
# Below a night's own address, these are the paths that the table's templates spell out.
ROUTES: dict[str, Callable[..., Response]] = {
    r"(?:#/?)?": home.home,
    rf"{CAMPAIGN_FRAGMENT}(?P<fragment>.*)": home.take_link,
    r"#/campaigns/": home.add_campaign,
    r"#/campaigns/(?P<campaign_id>[\w-]+)/": home.change_campaign,
    r"#/new/(?:(?P<campaign_id>[\w-]+)/)?": new_night,
    _NIGHT: table.table,
    rf"{_NIGHT}now/": table.now,
    rf"{_NIGHT}taps/": table.tap,
    rf"{_NIGHT}more/": table.more,
    rf"{_NIGHT}guide/": table.guide,
    rf"{_NIGHT}seats/(?P<number>[0-9]{{1,3}})/(?:(?P<spending>[\w-]+)/)?(?P<rulings>\?rulings)?": table.seat,
    rf"{_NIGHT}log/": night.night_page,
    rf"{_NIGHT}fix/": night.fix,
    rf"{_NIGHT}(?P<word>arrived|left-out)/(?P<version>[0-9]{{1,9}})/": night.arrived,
}


class Pocket:
    """One tab's pocket table. `address` is the page's, and `files` the folder of this build, relative to that."""

    def __init__(self, address: str, files: str, templates: str) -> None:
        self._site, self._errands = Site(address, files, Path(templates)), Errands(Store({}))
        self._running: Errand[None] | None = None

    def load(self, records: str) -> None:
        """Start again from what the browser has stored, as when another tab has changed that."""
        self._errands.store = Store(json.loads(records))

    def answer(self, asked: str) -> str:
        """Answer a request, which has a `language` and the fields of a Request."""
        fields = json.loads(asked)
        with speaking(fields.pop("language")):
            return self._with_changes(asdict(_respond(Request(self._site, self._errands, **fields))))

    def next_call(self, asked: str) -> str:
        """Give the next `call` to a server, or null. A request with no `reply` to the last one starts the errands."""
        fields, call = json.loads(asked), None
        with speaking(fields["language"]), suppress(StopIteration):
            if self._running and fields.get("reply"):
                call = self._running.send(Reply(**fields["reply"]))
            else:
                self._running = self._errands.run()
                call = next(self._running)
        return self._with_changes({"call": call and call._asdict()})

    def _with_changes(self, answer: dict[str, object]) -> str:
        return json.dumps(answer | {"changes": self._errands.store.take_changes()})


def _respond(request: Request) -> Response:
    with suppress(Missing):
        for pattern, view in ROUTES.items():
            if found := re.fullmatch(pattern, request.route):
                arguments: dict[str, object] = found.groupdict()
                if "night" in arguments:
                    arguments["night"] = request.store.get(Night, found["night"])
                return view(request, **arguments)
    return page(request, "missing.html", status=HTTPStatus.NOT_FOUND)
