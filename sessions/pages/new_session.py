"""The page that starts a session: who plays as what, and what to deal to each."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from campaign.models import Way
from campaign.pages.shortcuts import campaign_or_404, posted, refusals_on, user_of
from campaign.services import choose_way
from characters.selectors import roll_of
from engine.play.lineup import BY_CHANCE
from engine.rules.help.setup import before_dealing, how_to_deal
from sessions.drawing.lineup import faces_of, place_of
from sessions.models import Deck
from sessions.pages.campaign import dues_of
from sessions.pages.new_session_form import WAYS, NewSessionForm
from sessions.selectors.lineup import Lineup, proposed_lineup
from sessions.services import start_session
from sessions.services.tell_of_seat import name_outlaw


@login_required
@never_cache
def new_session(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user, campaign, data = user_of(request), campaign_or_404(request, campaign_id), posted(request)
    today = timezone.localdate()
    way = request.GET.get("way") if request.GET.get("way") in Way.values else campaign.way
    if way == Way.RESULT and data is None:
        return redirect("session_result", campaign.pk)
    lineup = proposed_lineup(user, campaign, needs_faces=way != Way.SCORE) if data is None else Lineup.empty(campaign)
    picked = next((value for value, it in WAYS.items() if it == way), None)
    form = NewSessionForm(lineup, data=data, initial={"date": today, "deck": picked})
    if form.is_valid() and form.starts:
        details = {name: form.cleaned_data[name] for name in ("title", "date")}
        deck = Deck.APP if form.app_deals else Deck.PHYSICAL
        with refusals_on(form):
            started = start_session(user, campaign, marshal=form.lineup.marshal, moves=form.moves, deck=deck, **details)
            for seat in started.view.seats:
                if outlaw := form.outlaws.get(seat.player.name):
                    name_outlaw(user, started.session, seat.position, outlaw)
            choose_way(user, campaign, form.way)
            return redirect("table", started.session.pk)

    lineup, date = form.lineup, form.cleaned_data.get("date", today) if form.is_bound else today
    legends = {name: lineup.legend_on(date, name) for name in lineup.seats if name in lineup.legends}
    places = [place_of(lineup, name, legends.get(name), campaign.ruleset) for name in lineup.seats]
    first_night = not campaign.sessions.counted().exists()
    context = {
        "title": _("Set the table"),
        "campaign": campaign,
        "form": form,
        "ways": WAYS.items(),
        "lineup": lineup,
        "places": [place._replace(outlaw=form.outlaws.get(place.name, "")) for place in places],
        "faces": faces_of(lineup),
        "way": form.way,
        "unseated_names": form.unseated_names,
        "first_night": first_night,
        "some_have_no_face": BY_CHANCE in lineup.seats.values(),
        "how_to_deal": (*(before_dealing(campaign.ruleset) if first_night else ()), *how_to_deal(campaign.ruleset)),
        "dues": [due for due in dues_of(user, roll_of(campaign)) if due.player.name in lineup.seats],
        "running": campaign.sessions.running().only("campaign", "title", "date").first(),
    }
    return render(request, "campaign/new_session.html", context)
