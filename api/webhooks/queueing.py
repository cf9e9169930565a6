"""Queue a campaign's news for its webhooks, inside the transaction of the write that made it."""

import datetime
from collections.abc import Callable, Iterable
from uuid import UUID

from django.dispatch import receiver
from django.utils import timezone, translation

from api.webhooks.messages import WebhookCampaign, WebhookData, WebhookMessage
from api.webhooks.models import Delivery, Format, Webhook
from campaign.messaging import notices, outbox
from campaign.messaging.outbox import News

NOTICE = "outbox"
# A script that sends old logs one at a time would otherwise fill a channel with them.
MAX_IMPORTED_IN_AN_HOUR = 10
_TOPICS = Webhook.objects.filter(active=True).values_list("events", flat=True).order_by()


@receiver(outbox.posted)
def queue_news(
    *, campaign_id: UUID, write: Callable[[], Iterable[News]], only: str | None = None, **signal: object
) -> None:
    # Every turn at a table comes here, and few webhooks take turns, so their topics are read first.
    if only and not any(only in topics for topics in _TOPICS.filter(campaign=campaign_id)):
        return
    webhooks = list(Webhook.objects.filter(campaign=campaign_id, active=True))
    if not webhooks:
        return
    # Whoever made the move, the news is for the whole campaign.
    with translation.override(webhooks[0].campaign.spoken_language):
        owed = [delivery_of(news, webhook) for news in write() for webhook in webhooks if _wants(webhook, news)]
    if owed:
        Delivery.objects.bulk_create(owed)
        notices.announce(NOTICE)


def delivery_of(news: News, webhook: Webhook) -> Delivery:
    """Return an unsaved delivery of this news to this webhook."""
    now, campaign = timezone.now(), WebhookCampaign(id=webhook.campaign_id, name=webhook.campaign.name)
    data = WebhookData(campaign=campaign, title=news.title, text="\n".join(news.lines), **news.facts)
    message = WebhookMessage.model_validate({"type": news.topic, "timestamp": now, "data": data})
    payload = message.model_dump_json(exclude_unset=True)
    return Delivery(webhook=webhook, event=news.topic, payload=payload, imported=news.imported, created_at=now)


def _wants(webhook: Webhook, news: News) -> bool:
    if news.topic not in webhook.events:
        return False
    if not (news.imported and webhook.format == Format.DISCORD):
        return True
    lately = webhook.deliveries.filter(imported=True, created_at__gt=timezone.now() - datetime.timedelta(hours=1))
    return lately.count() < MAX_IMPORTED_IN_AN_HOUR
