"""Keeps keys in order when they arrive in a burst, from a quick typist or over a slow link.

Textual hands out keys as they come, while Enter is still travelling to its binding and a dialog is still
opening, so what is typed next would land in the old line or on the old screen.
"""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.widgets import Input

ROUNDS = 3
"""A key becomes an action, the action a message, and the message a dialog."""
PATIENCE = 1.0


class TypeAheadApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self.waiting_keys: deque[events.Key | events.Paste] = deque()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        self.waiting_keys.append(event)
        if len(self.waiting_keys) == 1:
            self.run_worker(self._hand_out())

    async def _hand_out(self) -> None:
        while self.waiting_keys and self.screen_stack:
            event = self.waiting_keys[0]
            text = isinstance(event, events.Key) and event.is_printable and isinstance(self.focused, Input)
            await super().on_event(event)
            if not text:
                await self.settle()
            self.waiting_keys.popleft()

    async def settle(self) -> None:
        """Wait until the messages between the focus and the app are dealt with, and the focus stays put."""
        quiet = 0
        while quiet < ROUNDS and self.screen_stack:
            target = self.focused or self.screen
            for node in target.ancestors_with_self:
                reached = asyncio.Event()
                if node.call_later(reached.set):
                    with suppress(TimeoutError):  # it was closed meanwhile
                        await asyncio.wait_for(reached.wait(), PATIENCE)
            quiet = quiet + 1 if self.screen_stack and target is (self.focused or self.screen) else 0
