"""Game sessions, and who sat down to them."""

import uuid

from django.db import models

from campaign.models import Campaign, Player, User


class Session(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    title = models.TextField(blank=True)
    date = models.DateField()
    order = models.PositiveIntegerField("order in its day", default=1)
    logger = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="logged_sessions")

    def __str__(self) -> str:
        return self.title or str(self.date)


class Seat(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")

    def __str__(self) -> str:
        return f"{self.player} in {self.session}"
