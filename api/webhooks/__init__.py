"""Webhooks: who subscribes to a campaign's news, the outbox of what they are owed, and its delivery."""
