"""Asking a language model about doubtful rows. Only a run that wants that imports it."""
