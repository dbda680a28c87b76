"""Queued runs: Celery and Redis."""
