"""Pricing and validation. Reads no file."""
