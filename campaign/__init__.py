"""Campaigns, their players and members, and who may do what."""
