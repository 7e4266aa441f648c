"""Writes templates/fonts/widths.json, by which cards measure text without opening the fonts."""

import json
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[1] / "templates" / "fonts"


def widths() -> dict[str, dict[str, int]]:
    """Each character's advance, in thousandths of the font size, by weight."""
    found = {}
    for path in sorted(FONTS.glob("*.ttf")):
        font = TTFont(path)
        found[path.stem.split("-")[1].lower()] = {
            chr(code): round(1000 * font["hmtx"][name][0] / font["head"].unitsPerEm)
            for code, name in font.getBestCmap().items()
        }
    return found


if __name__ == "__main__":
    (FONTS / "widths.json").write_text(json.dumps(widths(), separators=(",", ":")) + "\n")
