"""The base of the commands that work on the stored data."""

from django.core.checks import Tags
from django.core.management import BaseCommand


class DataCommand(BaseCommand):
    """A command that checks only the models when it starts. Checking the routes too would load every view."""

    requires_system_checks = (Tags.models,)
