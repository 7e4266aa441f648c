"""A report laid out as a record card, and cards packed on pages."""
