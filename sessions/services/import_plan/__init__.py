"""Importing sessions without holding the lock for long: plan every row in memory, then insert them at once."""

from sessions.services.import_plan.plan import Plan
from sessions.services.import_plan.store_and_preview import preview_plan, store_plan

__all__ = ["Plan", "preview_plan", "store_plan"]
