"""Fits cards to pages: cutting one that is too tall, and packing them in shelves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from shipyard.cards.card import GREY, Card, Frame, Item
from shipyard.cards.heading import PAD
from shipyard.cards.parts import label, short
from shipyard.cards.sizes import GUTTER, WIDTHS

MOST_STRETCH = 1.4
LOOK_BACK = 24
SLACK = 1e-6


@dataclass(frozen=True)
class Placed:
    card: Card
    x: float
    y: float
    scale: float = 1


def stretched(card: Card, width: float, height: float) -> Card:
    """A larger card: its heading still spans it, its body is in the middle and its footer at the foot."""
    across, down = width - card.width, height - card.height

    def moved(item: Item) -> Item:
        if item.zone == "heading":
            spans = isinstance(item, Frame) and item.right >= card.width - PAD - SLACK
            return replace(item, width=item.width + across) if spans else item
        drop = {"stamp": 0, "footer": down}.get(item.zone, down / 2)
        return replace(item, x=item.x + across / 2, y=item.y + drop)

    return replace(card, width=width, height=height, items=tuple(map(moved, card.items)))


def split(card: Card, height: float) -> list[Card]:
    """The card whole if it fits the height; or else in parts, at the same scale, each naming its ship."""
    parts: list[Card] = []
    left, top, head = list(card.items), 0.0, tuple[Item, ...]()
    while card.height - top > height + SLACK:
        cut = _cut([item for item in left if not isinstance(item, Frame)], top + height - PAD, height)
        done = [
            item for item in left if item.bottom <= cut + SLACK or (isinstance(item, Frame) and item.y < cut)
        ]
        left = [item for item in left if item.bottom > cut + SLACK]
        parts.append(_part(card, head, done, top, cut, cut - top + PAD))
        start = min((item.y for item in left if not isinstance(item, Frame)), default=cut)
        left = [_clipped(item, start, card.height) for item in left if item.bottom >= start]
        name = label(f"{short(card.title, int(card.width / 3.6) - 7)} (continued)", 8, True, GREY)
        head = (replace(name, x=PAD, y=1.4, zone="heading"),)
        top = start - name.height - 3
    return [*parts, _part(card, head, left, top, card.height, card.height - top)] if parts else [card]


def _cut(items: list[Item], limit: float, height: float) -> float:
    """The lowest line across the card that passes through no item, if one is near enough."""
    cut = limit
    while tops := [item.y for item in items if item.y < cut - SLACK and item.bottom > cut + SLACK]:
        if (cut := min(tops)) < limit - height / 3:
            return limit
    return cut


def _clipped(item: Item, top: float, bottom: float) -> Item:
    y = max(item.y, top)
    return replace(item, y=y, height=min(item.bottom, bottom) - y)


def _part(
    card: Card, head: tuple[Item, ...], items: list[Item], top: float, cut: float, height: float
) -> Card:
    moved = (replace(_clipped(item, top, cut), y=item.y - top) for item in items)
    return replace(card, height=height, items=(*head, *moved), title="" if head else card.title)


@dataclass
class _Shelf:
    """Stacks of cards side by side, so that one straight cut takes the shelf off the page."""

    stacks: list[list[Card]]

    @property
    def height(self) -> float:
        return max(map(_height, self.stacks))

    @property
    def width(self) -> float:
        return sum(stack[0].width + GUTTER for stack in self.stacks) - GUTTER

    def take(self, card: Card) -> bool:
        for stack in self.stacks:
            if card.width <= stack[0].width and _height([*stack, card]) <= self.height:
                stack.append(card)
                return True
        if fits := self.width + GUTTER + card.width <= WIDTHS[-1] + SLACK:
            self.stacks.append([card])
        return fits


def _height(parts: Sequence[Card | _Shelf]) -> float:
    return sum(part.height + GUTTER for part in parts) - GUTTER


def pack(cards: Sequence[Card], height: float) -> list[list[Placed]]:
    """Pages of cards: in the order given, unless another order saves a page."""
    parts = [split(card, height) for card in cards]
    whole = [each[0] for each in parts if len(each) == 1]
    tight = [
        *_pages([part for each in parts if len(each) > 1 for part in each], height, 1),
        *_pages(sorted(whole, key=lambda card: -card.height), height, LOOK_BACK),
    ]
    order = {id(part): n for n, each in enumerate(parts) for part in each}
    for shelf in (shelf for page in tight for shelf in page):
        shelf.stacks.sort(key=lambda stack: order[id(stack[0])])
    in_order = _pages([part for each in parts for part in each], height, 1)
    return [_placed(page) for page in min(in_order, tight, key=len)]


def _pages(cards: Sequence[Card], height: float, back: int) -> list[list[_Shelf]]:
    """Each card goes on the first that has room of the last `back` shelves, and each shelf so on a page."""
    shelves: list[_Shelf] = []
    for card in cards:
        if not any(shelf.take(card) for shelf in shelves[-back:]):
            shelves.append(_Shelf([[card]]))
    pages: list[list[_Shelf]] = []
    for shelf in shelves:
        if not (page := next((each for each in pages[-back:] if _height([*each, shelf]) <= height), [])):
            pages.append(page)
        page.append(shelf)
    return pages


def _placed(shelves: list[_Shelf]) -> list[Placed]:
    """Cards grow a little to fill their shelf, so that their edges line up."""
    placed, top = [], 0.0
    for shelf in shelves:
        x, wider = 0.0, _share(WIDTHS[-1], shelf.width, len(shelf.stacks))
        for stack in shelf.stacks:
            y, taller = top, _share(shelf.height, _height(stack), len(stack))
            for card in stack:
                placed.append(Placed(stretched(card, stack[0].width + wider, card.height + taller), x, y))
                y += card.height + taller + GUTTER
            x += stack[0].width + wider + GUTTER
        top += shelf.height + GUTTER
    return placed


def _share(room: float, used: float, among: int) -> float:
    return (room - used) / among if room <= MOST_STRETCH * used else 0
