"""Fits cards to pages: cutting one that is too tall, and packing them in shelves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from shipyard.cards.card import GREY, Card, Frame, Item
from shipyard.cards.heading import PAD
from shipyard.cards.parts import label, short
from shipyard.cards.sizes import GUTTER, WIDTHS

MOST_STRETCH = 1.5
SLACK = 1e-6


@dataclass(frozen=True)
class Placed:
    card: Card
    x: float
    y: float
    scale: float = 1


def stretched(card: Card, height: float) -> Card:
    """A taller card, with its body still in the middle and its footer at the foot."""
    extra = height - card.height
    moves = {"heading": 0, "stamp": 0, "footer": extra}
    items = tuple(replace(item, y=item.y + moves.get(item.zone, extra / 2)) for item in card.items)
    return replace(card, height=height, items=items)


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

    height: float
    stacks: list[list[Card]]

    def take(self, card: Card) -> bool:
        for stack in self.stacks:
            if stack[0].width == card.width and _height([*stack, card]) <= self.height:
                stack.append(card)
                return True
        if fits := sum(stack[0].width + GUTTER for stack in self.stacks) + card.width <= WIDTHS[-1] + SLACK:
            self.stacks.append([card])
        return fits


def _height(parts: Sequence[Card | _Shelf]) -> float:
    return sum(part.height + GUTTER for part in parts) - GUTTER


def pack(cards: Sequence[Card], height: float) -> list[list[Placed]]:
    """Pages of cards in few shelves, as near to the order given as that allows."""
    parts = [part for card in cards for part in split(card, height)]
    order = {id(part): n for n, part in enumerate(parts)}
    whole = len(parts) == len(cards)
    shelves: list[_Shelf] = []
    # The parts of a long card must stay in order, so then nothing is sorted.
    for card in sorted(parts, key=lambda card: -card.height) if whole else parts:
        near = shelves[-24 if whole else -1 :]
        if not any(card.height <= shelf.height and shelf.take(card) for shelf in near):
            shelves.append(_Shelf(card.height, [[card]]))
    pages: list[list[_Shelf]] = []
    for shelf in shelves:
        shelf.stacks.sort(key=lambda stack: order[id(stack[0])])
        page = next((each for each in pages[0 if whole else -1 :] if _height([*each, shelf]) <= height), [])
        if not page:
            pages.append(page)
        page.append(shelf)
    for page in pages:
        page.sort(key=lambda shelf: order[id(shelf.stacks[0][0])])
    pages.sort(key=lambda page: order[id(page[0].stacks[0][0])])
    return [_placed(page) for page in pages]


def _placed(shelves: list[_Shelf]) -> list[Placed]:
    placed, top = [], 0.0
    for shelf in shelves:
        x = 0.0
        for stack in shelf.stacks:
            y, spare = top, shelf.height - _height(stack)
            extra = spare / len(stack) if shelf.height <= MOST_STRETCH * _height(stack) else 0
            for card in stack:
                placed.append(Placed(stretched(card, card.height + extra) if extra else card, x, y))
                y += card.height + extra + GUTTER
            x += stack[0].width + GUTTER
        top += shelf.height + GUTTER
    return placed
