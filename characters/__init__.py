"""Persistent characters: the ledger, and the sheets that follow from it."""
