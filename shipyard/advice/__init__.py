"""Searches that propose a better design or fleet."""
