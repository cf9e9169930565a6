"""A pocket table under CPython: `Phone` does what the page's script does, with a dict for the browser's storage."""

import json
from html import unescape
from types import SimpleNamespace
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.test import Client
from django.urls import reverse

from sessions.pocket.app import Pocket
from tests.pages import inputs
from tests.sessions.table.thumbs import card

ADDRESS = "https://pocket.example/table/"


class Phone:
    def __init__(self, disk=None, language="en"):
        self.disk, self.language, self.route, self.in_reach = {} if disk is None else disk, language, "#/", True
        self.reload()

    def reload(self):
        self._pocket = Pocket(ADDRESS, "build/", str(settings.FILES_DIR / "templates"))
        self._pocket.load(json.dumps(self.disk))

    def ask(self, route, **request):
        answer = self._call(self._pocket.answer, route=route, **request)
        html = answer["html"]
        return SimpleNamespace(text=html, content=html.encode(), words=unescape(html), **answer)

    def visit(self, route, **request):
        answer = self.ask(route, **request)
        if moved := answer.headers.get("Location"):
            return self.visit(moved)
        self.route = route
        return answer

    def post(self, route, **fields):
        return self.visit(route, method="POST", body=urlencode(fields, doseq=True))

    def start(self, campaign=None, **answers):
        """Start a night as the page proposes it, after any change to its fields. Return the table's page."""
        route = f"#/new/{campaign.pk}/" if campaign else "#/new/"
        proposed = inputs(self.visit(route))
        fields = {name: proposed.get(name, []) for name in ("marshal", "seats", "date")}
        page = self.post(route, **fields | answers)
        self.night = self.route
        return page

    def send(self, tap, *, key=None, **more):
        body = {"tap": card(tap) if isinstance(tap, str) else tap, "revision": self.stored["version"], **more}
        return self.ask(f"{self.night}taps/", method="POST", body=json.dumps(body), key=key or uuid4().hex)

    def taps(self, *taps):
        for tap in taps:
            answer = self.send(tap, sure=True)
            assert answer.status == 200, (tap, answer.headers)
        return answer

    def type(self, text):
        return self.taps({"do": "lines", "text": text})

    @property
    def stored(self):
        return json.loads(self.disk[f"night:{self.night.split('/')[2]}"])

    @property
    def page(self):
        return self.visit(f"{self.night}log/")

    @property
    def log(self):
        """The file that the night's page saves."""
        return unescape(self.page.text.split('<pre id="log" translate="no">')[1].split("</pre>")[0])

    @property
    def lines(self):
        return moves_in(self.log)

    def add(self, user, campaign):
        """Open the link from the campaign's page."""
        return self.visit(link_for(user, campaign).removeprefix(ADDRESS))

    def carry_on(self, session):
        page = self.post(f"#/campaigns/{session.campaign_id}/", carry=session.external_id or session.pk)
        self.night = self.route
        return page

    def run_errands(self, lose_answers=False):
        """Make the calls that the pocket asks for, to this server. Return their paths."""
        asked, reply = [], None
        while call := self._call(self._pocket.next_call, reply=reply)["call"]:
            asked.append(call["url"].split("/")[-2])
            reply = self._reply_to(call) if self.in_reach else None
            if lose_answers or reply is None:
                reply = {"status": 0, "text": ""}
        return asked

    def send_now(self, **answer):
        self.post(f"{self.night}log/", **answer or {"send": ""})
        self.run_errands()
        return self.page

    def choose(self, side):
        return self.send_now(choice=side, seen=inputs(self.page)["seen"][0])

    def _reply_to(self, call):
        headers = {"Accept-Language": self.language}
        headers |= {"Authorization": f"Bearer {call['token']}"} if call["token"] else {}
        client = Client(headers=headers)
        body = call["body"]
        answer = client.post(call["url"], body, content_type="application/json") if body else client.get(call["url"])
        return {"status": answer.status_code, "text": answer.text}

    def _call(self, function, /, **fields):
        answer = json.loads(function(json.dumps({"language": self.language, **fields})))
        for key, value in answer.pop("changes").items():
            if value is None:
                self.disk.pop(key, None)
            else:
                self.disk[key] = value
        return answer


def link_for(user, campaign):
    client = Client()
    client.force_login(user)
    return client.post(reverse("campaign_pocket", args=[campaign.pk]), {"address": ADDRESS}).context["link"]


def moves_in(log):
    return [line for line in log.partition("\n\n")[2].splitlines() if line and not line.startswith("#")]
