"""The stages of grading, as plain functions."""
