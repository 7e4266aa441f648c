"""How large an input may be. Files come from strangers, so anything larger is refused at once."""

FILE_BYTES = 5_000_000
PDF_BYTES = 50_000_000
NESTING = 20
MASS = 10_000
SYSTEMS = 2_000
BOXES = 10_000
SHIPS = 2_000
FORMULA_LENGTH = 500
NUMBER = 10**12
LIST_LENGTH = 10_000
STEPS = 500_000
