"""One line of editable text."""

from collections.abc import Callable

import pygame


class TextField:
    most_letters = 500
    multiline = False

    def __init__(self, text: str = "", hint: str = "") -> None:
        self.text = text
        # Shown while it is empty.
        self.hint = hint
        self.cursor = len(text)
        # With all of it selected, typing replaces it.
        self.selected = False
        # Told the text whenever it is typed in.
        self.changed: Callable[[str], object] = lambda text: None
        # Whether the cursor has moved since it was last scrolled into sight.
        self.moved = False

    def show(self, text: str) -> None:
        if text != self.text:
            self.text, self.cursor, self.selected = text, len(text), False

    def select_all(self) -> None:
        self.cursor, self.selected = len(self.text), bool(self.text)
        self.moved = True

    def type(self, typed: str) -> None:
        start, end = (0, len(self.text)) if self.selected else (self.cursor, self.cursor)
        room = max(self.most_letters - len(self.text) + end - start, 0)
        kept = "\n" * self.multiline
        letters = typed.replace("\r\n", "\n")[:room]
        self._replace(start, end, "".join(c if c.isprintable() or c in kept else " " for c in letters))

    def key(self, key: int, control: bool) -> None:
        self.moved = True
        if control and key == pygame.K_a:
            self.select_all()
        elif control and key == pygame.K_v:
            self.type(pygame.scrap.get_text())
        elif control and key == pygame.K_c:
            pygame.scrap.put_text(self.text)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            start = self.cursor - (key == pygame.K_BACKSPACE)
            self._replace(*((0, len(self.text)) if self.selected else (max(start, 0), start + 1)), "")
        elif key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END):
            moves = {pygame.K_LEFT: self.cursor - 1, pygame.K_RIGHT: self.cursor + 1, pygame.K_HOME: 0}
            self.cursor = min(max(moves.get(key, len(self.text)), 0), len(self.text))
            self.selected = False

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor, self.selected, self.moved = start + len(text), False, True
        self.changed(self.text)
