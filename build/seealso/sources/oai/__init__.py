"""Harvesting OAI-PMH: incremental, polite and resumable."""
