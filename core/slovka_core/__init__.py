"""Czech numbers, exact expressions, keys and verdicts. Imports nothing else of Slovka."""
