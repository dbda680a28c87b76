"""The stages of grading, and their dispatch through Celery or a local pool."""
