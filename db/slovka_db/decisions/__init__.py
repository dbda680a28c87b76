"""Editors' decisions, and the doubtful rows that wait for one."""
