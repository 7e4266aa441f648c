"""Exact dice."""
