"""Starting a new ship or fleet."""

from textual.content import Content

from shipyard.catalog.parameters import Parameter
from shipyard.catalog.schema import RulesetHeader
from shipyard.catalog.shelf import Shelf
from shipyard.errors import InputError
from shipyard.files.documents import Opened
from shipyard.files.home import shelf_for
from shipyard.files.pricing import price_design
from shipyard.files.summary import verdict
from shipyard.limits import NUMBER
from shipyard.model.design import Design, Entry
from shipyard.model.edits import with_frame, with_systems
from shipyard.model.fleet import Fleet
from shipyard.rules.trial import blank
from shipyard.tui.commands import Page
from shipyard.tui.dialogs import Picker, article
from shipyard.tui.editors import Chips, Field, Text, parameter_field, typed_text
from shipyard.tui.forms import Form
from shipyard.tui.rows import BAD, Row

LIMIT = Parameter(label="Points limit", optional=True, max=NUMBER, help="Leave it empty for no limit.")


def rulesets(page: Page, shelf: Shelf) -> list[RulesetHeader]:
    """The one last used comes first; on a first run, one that others are built on."""
    headers = shelf.rulesets()
    parents = [header.extends for header in headers]
    return sorted(
        headers, key=lambda h: (h.id != page.yard.settings.rules, bool(h.extends), -parents.count(h.id))
    )


def _hull(shelf: Shelf, rules: str, preset: str) -> Design:
    ruleset = shelf.ruleset(rules)
    if not preset:
        return blank(ruleset)
    hull = ruleset.catalog.presets[preset]
    design = with_systems(with_frame(blank(ruleset), hull.frame), map(Entry.model_validate, hull.systems))
    return design.model_copy(update={"type": hull.name})


async def new_ship(page: Page) -> None:
    shelf = shelf_for(page.yard.folder)
    headers = {header.id: header for header in rulesets(page, shelf)}
    rows = [Row(["A blank ship"]), *(Row([header.name], (key, "")) for key, header in headers.items())]
    for key, header in headers.items():
        try:
            presets = shelf.ruleset(key).catalog.presets
        except InputError:
            continue  # its blank ship says what is wrong
        rows += [Row([f"{header.name} hulls"])] if presets else []
        rows += [Row([preset.name], (key, name)) for name, preset in presets.items()]

    def detail(key: tuple[str, str]) -> Content:
        header = headers[key[0]]
        try:
            report = price_design(_hull(shelf, *key), shelf)
        except (InputError, ValueError) as error:
            return Content.styled(str(error), BAD)
        labels = report.ruleset.catalog.frame
        frame = [
            f"{labels[k].label or k} {typed_text(v)}" for k, v in report.design.frame.items() if k in labels
        ]
        if key[1]:
            return article(report.design.type, "\n".join(frame), verdict(report), note=header.name)
        return article(header.name, header.description, note=header.source)

    if choice := await page.ask(Picker("New ship", "*", rows, detail)):
        page.yard.open(Opened(_hull(shelf, *choice), "", shelf))
        page.yard.remember(rules=choice[0])


async def new_fleet(page: Page) -> None:
    shelf = shelf_for(page.yard.folder)
    choices = [(header.name, header.id) for header in rulesets(page, shelf)]
    fields = [
        Field("name", "Name", Text("")),
        parameter_field("limit", LIMIT, None),
        Field("rules", "Rules", Chips(choices, choices[0][1])),
    ]
    if values := await page.ask(Form("New fleet", fields, verb="Start")):
        page.yard.open(Opened(Fleet.model_validate(values), "", shelf))
        page.yard.remember(rules=values["rules"])
