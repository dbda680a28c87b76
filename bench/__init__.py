"""Benchmarks, and the real servers and processes that they share with the tests."""
