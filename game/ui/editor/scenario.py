"""The editor on a scenario: opening, saving, sharing and trying it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.editing.bench import Table
from game.editing.draft import Draft
from game.editing.folder import Folder
from game.engine.battle import Battle
from game.engine.ship import BOT, ShipId
from game.files.home import file_stem, scenarios_folder
from game.files.packs import write_pack
from game.files.reading import BadFile, Fault
from game.files.scenarios import new_side
from game.files.shelves import discard
from game.files.survivors import survivor_files, survivors
from game.files.writing import write_atomically
from game.ui.dialogs.files import SaveAs
from game.ui.editor.bars import Button, Filing
from game.ui.editor.screen import EditorScreen
from game.ui.kit import theme
from game.ui.kit.layers import Notice
from game.ui.kit.menu import Item
from game.ui.kit.pane import Action
from game.ui.kit.question import Answers, Question

if TYPE_CHECKING:
    from game.ui.app import App

# In seconds: how long after a change the draft is put where a crash cannot lose it.
_KEPT_AFTER = 0.5
_UNNAMED = "New scenario"


def blank(rules: str) -> Table:
    sides = [
        {"name": "Party", "color": "blue", "badge": "circle"},
        {"name": "Enemy", "color": "red", "badge": "diamond"},
    ]
    return {"name": _UNNAMED, "rules": rules, "party": "Party", "sides": sides}


def blank_editor(app: "App", rules: str) -> EditorScreen:
    data, folder = blank(rules), Folder()
    folder.saved = data
    return _editor(app, data, folder)


def scenario_editor(app: "App", source: Path) -> EditorScreen:
    """On a scenario, a pack or the folder of an unsaved draft. Raises BadFile."""
    return _editor(app, *(Folder.resume(source) if source.is_dir() else Folder.open(source)))


def sequel(app: "App", battle: Battle, sides: Sequence[str]) -> EditorScreen:
    """On a new scenario that holds some sides' survivors. Raises BadFile."""
    data, folder = survivors(battle, sides), Folder()
    for name, content in survivor_files(battle, sides).items():
        write_atomically(folder.path.with_name(name), content)
    if all(battle.allied(sides[0], side) for side in sides) and "enemy" not in map(str.casefold, sides):
        red = all(battle.sides[side].color != new_side("", 1, BOT).color for side in sides)
        data["sides"] = [*data.get("sides", []), {"name": "Enemy", **({"color": "red"} if red else {})}]
    return _editor(app, data, folder)


def _editor(app: "App", data: Table, folder: Folder) -> EditorScreen:
    try:
        draft = Draft(data, folder)
    except (Fault, BadFile) as fault:
        if folder.saved is data:
            # It holds only copies.
            folder.discard()
        raise BadFile(f"{folder.file or folder.path.name}: {fault}") from fault
    return EditorScreen(app, draft, ScenarioFiling(draft))


class ScenarioFiling(Filing):
    def __init__(self, draft: Draft) -> None:
        self.draft, self.folder = draft, draft.folder
        # Whether the GM has agreed that Save replaces the file.
        self._agreed = False
        self._kept: Table | None = None
        self._due = 0.0
        self._trouble = ""

    @property
    def unsaved(self) -> bool:
        return self.draft.data != self.folder.saved

    def state(self, editor: EditorScreen) -> tuple[str, theme.Rgb]:
        if self._trouble and self.unsaved:
            return f"no draft can be kept, so save soon. {self._trouble}", theme.BAD
        file = self.folder.file
        return (
            ("not saved", theme.WARNING)
            if self.unsaved
            else (file.name if file else "no changes", theme.FAINT)
        )

    def buttons(self, editor: EditorScreen) -> Sequence[Button]:
        whole, rules = self.draft.whole, self.draft.rules
        ready = bool(whole.ships) or not rules.phases
        why = "Put some ships on the map first."
        fair = partial(self._balance, editor) if whole.ships and rules.phases else None
        return [
            ("Balance", fair, "Let bots play it many times, to see whether it is fair." if ready else why),
            ("Save", partial(self.save, editor), "Ctrl+S"),
            (
                "Try it",
                partial(self._try, editor) if ready else None,
                "Play it now, and come back." if ready else why,
            ),
        ]

    def items(self, editor: EditorScreen) -> Sequence[Item]:
        share = SaveAs(
            editor.desk, self.draft.battle.name, partial(self._share, editor), suffix=".zip", title="Share"
        )
        return [
            Item("Save", partial(self.save, editor), "Ctrl+S"),
            Item("Save as…", partial(self._save_as, editor)),
            Item(
                "Share as one file…",
                share.show,
                tip="With its pictures, for another GM. It holds your secrets.",
            ),
            Item("Delete…", partial(self._ask_to_delete, editor) if self.folder.file else None),
            Item("Open…", editor.app.browse),
            Item("Title screen", partial(self._leave, editor)),
        ]

    def save(self, editor: EditorScreen, then: Action = lambda: None) -> None:
        file, desk = self.folder.file, editor.desk

        def write() -> None:
            assert file
            try:
                self._write(editor, then, file)
            except BadFile as error:
                desk.open(Notice(desk, "It cannot be saved there", str(error)))

        if file is None:
            self._save_as(editor, then)
        elif (changed := self.folder.changed_on_disk) or not self._agreed:
            text = f"{file.name} has been changed by something else since it was opened. " * changed
            answers: Answers = [("Save as…", partial(self._save_as, editor, then)), ("Replace", write)]
            desk.open(Question(desk, "Replace it?", f"{text}Replace {file} with this?", answers))
        else:
            write()

    def tick(self, editor: EditorScreen, now: float) -> None:
        if self._kept is self.draft.data:
            self._due = now + _KEPT_AFTER
        elif now >= self._due:
            self._keep()

    def close(self, editor: EditorScreen) -> None:
        self._keep() if self.unsaved and self.folder.path.parent.exists() else self.folder.discard()

    def _keep(self) -> None:
        self._kept, self._trouble = self.draft.data, ""
        try:
            self.folder.keep(self.draft.data)
        except BadFile as error:
            self._trouble = str(error)

    def _save_as(self, editor: EditorScreen, then: Action = lambda: None) -> None:
        file = self.folder.file
        name, folder = (file.stem, file.parent) if file else (self.draft.battle.name, scenarios_folder())
        write = partial(self._write, editor, then)
        SaveAs(editor.desk, name, write, suffix=".toml", folder=folder, title="Save the scenario").show()

    def _write(self, editor: EditorScreen, then: Action, path: Path) -> None:
        if self.draft.data.get("name") == _UNNAMED:
            editor.attempt(partial(self.draft.set_story, {**self.draft.story(), "name": path.stem[:72]}))
        self.folder.save(self.draft.data, path)
        self._agreed = True
        then()
        editor.desk.toast(f"Saved as {path.name}.")

    def _share(self, editor: EditorScreen, path: Path) -> None:
        write_pack(self.draft.data, self.draft.path.with_stem(file_stem(self.draft.battle.name)), path)
        editor.desk.toast(f"{path.name} holds the scenario and its pictures. Any Coruscate can open it.")

    def _leave(self, editor: EditorScreen) -> None:
        app = editor.app

        def throw_away() -> None:
            self.folder.discard()
            app.show_title()

        if not self.unsaved:
            app.show_title()
            return
        answers: Answers = [
            ("Discard", throw_away),
            ("Keep a draft", app.show_title),
            ("Save", partial(self.save, editor, app.show_title)),
        ]
        text = "It has changes that are not saved. A draft waits under “Mine” on the title screen."
        editor.desk.open(Question(editor.desk, self.draft.battle.name, text, answers))

    def _ask_to_delete(self, editor: EditorScreen) -> None:
        file = self.folder.file
        assert file

        def delete() -> None:
            try:
                discard(file)
            except BadFile as error:
                editor.desk.open(Notice(editor.desk, "It cannot be deleted", str(error)))
            else:
                self.folder.discard()
                editor.app.show_title()

        text = f"{file} will be gone for good. Its pictures, and battles that began from it, are kept."
        editor.desk.open(Notice(editor.desk, "Delete this scenario?", text, ("Delete", delete)))

    def _try(self, editor: EditorScreen) -> None:
        self._keep()
        editor.app.try_out(editor)

    def _balance(self, editor: EditorScreen) -> None:
        from game.ui.balance.panel import Balance

        def set_count(ships: Sequence[ShipId], count: int) -> None:
            editor.attempt(lambda: editor.select(self.draft.set_count(ships, count)))

        Balance(editor.app, self.draft.battle, set_count=set_count).show()
