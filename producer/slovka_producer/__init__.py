"""Reading banks, importing them, and submitting and following runs."""
