"""The catalog language: its schema, its formulas and how its files combine."""
