"""A dialog with a search field, which takes whatever is typed."""

from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog, Key
from game.ui.kit.text_field import TextField


class Searching(Dialog):
    """Its list scrolls under the name of its title."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = TextField(hint="Type to search")
        self.search.changed = lambda text: desk.kit.scrolled.pop(self.title, None)

    def show(self) -> None:
        self.desk.open(self, self.search)

    def key(self, key: Key) -> None:
        if key.letter.strip() and key.letter.isprintable() and not key.control:
            self.desk.focus(self.search)
            self.search.type(key.letter)
        elif not (key.enter and self.search.text):
            super().key(key)
