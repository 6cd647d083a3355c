"""A question with several answers."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.ui.kit.layers import Notice
from game.ui.kit.pane import Action

if TYPE_CHECKING:
    from game.ui.kit.desk import Desk


Answers = Sequence[tuple[str, Action | None]]


class Question(Notice):
    width = 580

    def __init__(self, desk: "Desk", title: str, text: str, answers: Answers) -> None:
        super().__init__(desk, title, text)
        self.answers = answers

    def buttons(self) -> Answers:
        answers = ((label, action and partial(self._answer, action)) for label, action in self.answers)
        return [("Cancel", self.close), *answers]

    def _answer(self, action: Action) -> None:
        self.close()
        action()
