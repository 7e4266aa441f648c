import tomllib

import jsonschema
import pytest
from building import EXAMPLES, ROOT

PACK = '[pack]\nid = "club"\nname = "Club"\nrules = ["fleet-book"]\n[systems.ram]\nname = "Ram"\n'


def test_every_built_in_catalog_is_sound(cli):
    result = cli("catalog", "check")
    assert (result.status, result.err, "warning" in result.out) == (0, "", False)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('points = "3 * mas"', "systems.ram.points: unknown name 'mas'; did you mean 'mass'?"),
        ('parameters.n = { min = 1 }\npoints = "[5, 6][n - 1]"', "systems.ram.points"),
        ('points = "3 * mass"\nmass = "points / 3"', "depends on itself"),
        ("points = 1\narcs = 'n == 7'", "no arcs"),
        ("points = 1\nparameters.feed = { link = 'tank' }", "unknown system 'tank'"),
        ("points = 1\nmark = '{1 / 0}'", "division by zero"),
    ],
)
def test_check_tells_an_author_what_is_wrong(cli, tmp_path, body, message):
    (tmp_path / "club.toml").write_text(PACK + body)
    result = cli("catalog", "check", tmp_path / "club.toml")
    assert (result.status, message in result.err) == (2, True)


def test_browsing(cli):
    assert "x-batteries" in cli("catalog", "list").out
    assert "ram-prow" in cli("catalog", "show", EXAMPLES / "catalogs/club.toml").out
    assert "unconfirmed" in cli("catalog", "show", "screen", "--rules", "fleet-book").out
    assert "did you mean 'graser'" in cli("catalog", "show", "grazer").err
    assert [line.split()[0] for line in cli("ships", "nac", "light", "cruiser").out.splitlines()] == [
        "Id",
        "fleet-book/huron",
    ]


@pytest.mark.parametrize(
    ("kind", "patterns"),
    [
        ("design", ["examples/r*.toml", "catalogs/*/ships/a*.toml"]),
        ("fleet", ["examples/task-force.toml"]),
        ("event", ["examples/club-night.toml", "catalogs/events/*.toml"]),
        ("catalog", ["examples/catalogs/*.toml", "catalogs/**/packs/*.toml", "catalogs/*-*/*.toml"]),
    ],
)
def test_our_own_files_pass_the_schemas(cli, kind, patterns):
    validator = jsonschema.Draft202012Validator(cli("catalog", "schema", kind).json)
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        assert [
            error.message for error in validator.iter_errors(tomllib.loads(path.read_text("utf-8")))
        ] == [], path
    assert not validator.is_valid({"nmae": "x"})
