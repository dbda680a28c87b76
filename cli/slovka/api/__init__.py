"""The functions that the commands and the Python interface share."""
