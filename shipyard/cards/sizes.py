"""The grid of columns that cards are cut to, so that they line up on A4 and on Letter."""

COLUMNS = 12
COLUMN = 16.0
GUTTER = 2.0
WIDTHS = tuple(span * COLUMN - GUTTER for span in (3, 4, 5, 6, 7, 8, COLUMNS))
WHOLE_PAGE = 256.0
"""The tallest card that is whole on both papers."""
HALF_PAGE = (WHOLE_PAGE - GUTTER) / 2
