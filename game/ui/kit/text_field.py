"""One line of editable text."""

import pygame

MOST_LETTERS = 500


class TextField:
    def __init__(self, text: str = "", hint: str = "") -> None:
        self.text = text
        # Shown while it is empty.
        self.hint = hint
        self.cursor = len(text)
        # With all of it selected, typing replaces it.
        self.selected = False

    def select_all(self) -> None:
        self.cursor, self.selected = len(self.text), bool(self.text)

    def type(self, typed: str) -> None:
        if self.selected:
            self._cut(0, len(self.text))
        typed = "".join(letter if letter.isprintable() else " " for letter in typed)[
            : MOST_LETTERS - len(self.text)
        ]
        self.text = self.text[: self.cursor] + typed + self.text[self.cursor :]
        self.cursor += len(typed)

    def key(self, key: int, control: bool) -> None:
        if control and key == pygame.K_a:
            self.select_all()
        elif control and key == pygame.K_v:
            self.type(pygame.scrap.get_text())
        elif control and key == pygame.K_c:
            pygame.scrap.put_text(self.text)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            start = self.cursor - (key == pygame.K_BACKSPACE)
            self._cut(*((0, len(self.text)) if self.selected else (max(start, 0), start + 1)))
        elif key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END):
            moves = {pygame.K_LEFT: self.cursor - 1, pygame.K_RIGHT: self.cursor + 1, pygame.K_HOME: 0}
            self.cursor = min(max(moves.get(key, len(self.text)), 0), len(self.text))
            self.selected = False

    def _cut(self, start: int, end: int) -> None:
        self.text = self.text[:start] + self.text[end:]
        self.cursor, self.selected = start, False
