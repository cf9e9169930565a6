"""Accounts and invitations: how someone gets in."""
