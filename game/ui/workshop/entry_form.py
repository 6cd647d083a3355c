"""A dialog that edits one table of a file, with controls made from its model."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from pydantic import BaseModel

from game.engine.asks import Refused
from game.files.reading import BadFile, Fault
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog, Notice
from game.ui.kit.pane import Action, Pane
from game.ui.workshop.draft import EntryDraft, Table, Trail
from game.ui.workshop.form_writer import FormWriter


class Editor(Dialog):
    """A draft to be handed in, or else discarded after asking."""

    verb = "Apply"

    def __init__(self, desk: Desk, title: str, draft: EntryDraft, submit: Callable[[Table], object]) -> None:
        """`submit` may raise Fault, BadFile or Refused, which leaves it open with the reason shown."""
        super().__init__(desk)
        self.title, self.draft, self.submit = title, draft, submit
        self.writer = FormWriter(desk)
        self.extra_buttons: Sequence[tuple[str, Action | None]] = ()
        self._refusal: tuple[Table | None, str] = (None, "")

    @property
    def problem(self) -> str:  # type: ignore[override]
        """A refusal stands until something is changed."""
        return self._refusal[1] if self._refusal[0] is self.draft.data else ""

    @property
    def changed(self) -> bool:
        return self.draft.data != self.draft.start

    def show(self) -> None:
        self.desk.kit.scrolled.pop(self.title, None)
        self.desk.open(self)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [*self.extra_buttons, ("Cancel", self.close), (self.verb, self.apply)]

    def close(self) -> None:
        if not self.changed:
            self.dismiss()
        else:
            text = "What you have changed here will be lost."
            self.desk.open(Notice(self.desk, "Discard your changes?", text, ("Discard", self.dismiss)))

    def dismiss(self) -> None:
        """Close without asking."""
        self.desk.dismiss(self)

    def problems(self) -> Mapping[Trail, str]:
        return self.draft.problems

    def seek(self, trail: Trail) -> None:
        self.writer.seek(trail)

    def sound(self) -> bool:
        """Whether nothing is wrong. If something is, it is brought into sight."""
        self.writer.insisting = True
        for trail, problem in self.problems().items():
            self.seek(trail)
            self._refusal = (self.draft.data, "Mend what is marked in red first." if trail else problem)
            return False
        return True

    def attempt(self, work: Action) -> bool:
        try:
            work()
        except (Fault, BadFile, Refused) as refusal:
            self._refusal = (self.draft.data, str(refusal))
            return False
        return True

    def apply(self) -> None:
        if self.sound() and self.attempt(lambda: self.submit(deepcopy(self.draft.data))):
            self.dismiss()


class EntryForm(Editor):
    def __init__(
        self,
        desk: Desk,
        title: str,
        model: type[BaseModel],
        data: Mapping[str, Any],
        submit: Callable[[Table], object],
        *,
        keys: Sequence[str] | None = None,
        choices: Mapping[str, Sequence[str]] | None = None,
        verb: str = "Apply",
        extra_buttons: Sequence[tuple[str, Action | None]] = (),
    ) -> None:
        """An extra button that should also close the form calls its `dismiss`."""
        super().__init__(desk, title, EntryDraft(model, data), submit)
        self.keys = self.draft.known if keys is None else keys
        self.verb, self.extra_buttons = verb, extra_buttons
        self.writer.choices |= choices or {}
        self.width = 900 if len(self.keys) > 12 else 640

    def show(self) -> None:
        super().show()
        first = self.draft[self.keys[0]]
        if first.key == "name" and first.written is None and "name" not in self.writer.choices:
            self.desk.focus(self.writer.field(first))

    def problems(self) -> Mapping[Trail, str]:
        """What is wrong with a key that is not shown is for `submit` to refuse."""
        found = self.draft.problems
        return {trail: text for trail, text in found.items() if not trail or trail[0] in self.keys}

    def body(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        self.writer.problems = self.problems()
        self.writer.table(content, self.draft, self.keys)
        self.writer.complain(content, "" if self.problem else self.writer.problems.get((), ""))
        pane.scroll(content, self.title, room)
