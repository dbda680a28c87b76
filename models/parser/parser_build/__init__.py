"""Builds and scores the bundled UDPipe model. Not part of the installed product."""
