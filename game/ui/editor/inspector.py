"""The editor's panel for what is selected, or else for all the forces."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from game.editing.bench import Table
from game.engine.ship import Ship, Temper
from game.files.entries import FieldEntry, ShipEntry
from game.files.pictures import SUFFIXES
from game.render.portraits import portrait
from game.ui.dialogs.files import OpenFile
from game.ui.dialogs.seats import PLAYERS
from game.ui.editor import drops
from game.ui.editor.tabs import labelled, picker
from game.ui.explain import write_lines, write_side
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Kit, Pane, columns, padded
from game.ui.workshop.entry_form import EntryForm
from game.ui.workshop.ship_editor import ShipEditor

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen

WIDTH = 300
_MOST_LISTED = 40
_TEMPERS = [(temper, temper.capitalize()) for temper in get_args(Temper)]


def inspector_pane(editor: "EditorScreen", kit: Kit, room: float) -> Pane:
    pane = Pane(kit, WIDTH, 12)
    content, view = pane.inset(), editor.view
    if editor.selection:
        _write_ships(editor, content, view.ships[editor.selection[0]])
    elif editor.field:
        _write_field(editor, content, editor.field)
    else:
        _write_forces(editor, content)
    pane.scroll(content, f"inspector {bool(editor.selection)}", room - 24)
    return pane


def edit(editor: "EditorScreen") -> None:
    """The design of the selected ship; or, once it is fighting, its figures."""
    draft, id = editor.draft, editor.selection[0]
    if draft is None:
        editor.filing.edit_figures(editor, id)
        return

    def submit(table: Table) -> None:
        editor.select(draft.set_ship_table(id, table))

    rules = draft.battle.rules
    ShipEditor(editor.desk, rules, draft.ship_table(id), submit, path=draft.path, scenario=draft.data).show()


def copy(editor: "EditorScreen") -> None:
    grid, ships = editor.view.grid, [editor.view.ships[id] for id in editor.selection]
    ys = [grid.point(ship.at)[1] for ship in ships]
    below = grid.spot((0, max(ys) - min(ys) + max(ship.length for ship in ships) + 1))
    editor.select(editor.bench.copy_ships(editor.selection, below))


def _set(editor: "EditorScreen", key: str, value: object, usual: object = None) -> None:
    editor.select(editor.bench.set_ships(editor.selection, {key: None if value == usual else value}))


def _write_ships(editor: "EditorScreen", pane: Pane, ship: Ship) -> None:
    bench, view, ids, draft = editor.bench, editor.view, editor.selection, editor.draft
    real = bench.whole.ships[ship.id]
    one_table = set(bench.together([ship.id])) == set(ids)
    name = (
        ship.name if len(ids) == 1 else f"{ship.squadron} ×{len(ids)}" if one_table else f"{len(ids)} ships"
    )
    x, y, width, _ = pane.row(58, 6)
    pane.picture(portrait(ship.hull, ship.color or view.sides[ship.side].color, pane.kit.px(58)), x - 2, y)
    pane.text((x + 62, y + 6, width - 62, 24), name, size=18, face="display")
    pane.text((x + 62, y + 31, width - 62, 18), bench.rules.subtitle(view, real), theme.SOFT, SMALL)

    design, picture = columns(pane.row(30, 8), 1.5, 1, gap=4)
    label, tip = (
        ("Design and crew…", "Its name, figures, weapons and people.") if draft else ("Edit figures…", "")
    )
    ready = one_table and (draft or not bench.arrives(ship.id))
    pane.button(design, label, partial(edit, editor) if ready else None, "button", tip, size=13)
    choose = partial(_choose_picture, editor)
    pane.button(picture, "Picture…", choose, tip="You can also drop one on the window.", size=13)

    def choice(
        label: str, key: str, choices: list[tuple[object, str]], now: object, usual: object = None
    ) -> None:
        picker(
            editor, pane, labelled(pane, label), label, choices, now, lambda v: _set(editor, key, v, usual)
        )

    def stepper(label: str, key: str, now: int, least: int, most: int, usual: int | None) -> None:
        box, _ = columns(labelled(pane, label), 1.6, 1)
        pane.stepper(
            box, label, now, least, most, lambda n: editor.attempt(partial(_set, editor, key, n, usual))
        )

    choice("Side", "side", [(side, side) for side in view.sides], ship.side)
    # More of a ship with named crew would be more of those people too.
    if draft and one_table and (ids[1:] or not any(person.named for person in real.crew)):
        stepper("Count", "count", len(ids), 1, 2000, 1)
    if draft:
        stepper("Arrives", "arrives", bench.arrives(ship.id) or 1, 1, 9999, 1)
    elif turn := bench.arrives(ship.id):
        stepper("Arrives", "arrives", turn, view.turn + 1, 9999, None)
    if bench.rules.phases:
        choice("Seat", "seat", [(None, "Side’s"), *PLAYERS], ship.seat.by if ship.seat else None)
        choice("Temper", "temper", [*_TEMPERS], ship.temper, "steady")
    secrets = (
        ("Hidden", "hidden", real.hidden, "Unseen by other sides until it acts, or until you reveal it."),
        ("Withheld", "withheld", real.withheld, "Other sides see it, but not its figures."),
    )
    boxes = columns(labelled(pane, "Secrets"), 1, 1.15, 1, gap=3)
    for box, (label, key, on, tip) in zip(boxes, secrets, strict=False):
        flip = editor.action(_set, editor, key, not on, False)
        pane.button(box, label, flip, "chosen" if on else "quiet", tip, size=SMALL)
    notes = partial(_edit_notes, editor, real)
    pane.button(boxes[2], "Notes…", notes, "chosen" if real.notes else "quiet", real.notes, size=SMALL)

    pane.y += 4
    actions = [
        ("Copy", editor.action(copy, editor), "Ctrl+D"),
        ("Remove", editor.action(editor.remove), "Delete"),
    ]
    if draft and ship.squadron and ids[1:]:
        apart = editor.action(lambda: editor.select(draft.break_up(ids)[:1]))
        actions.insert(1, ("Break up", apart, "Make each a ship of its own, to place and edit alone."))
    for box, (label, action, tip) in zip(
        columns(pane.row(28, 10), *[1] * len(actions), gap=4), actions, strict=True
    ):
        pane.button(box, label, action, tip=tip, size=13)
    if one_table:
        write_lines(pane, view, bench.rules.card(bench.whole, real), 12.5)
        for person in (one for one in real.crew if one.named):
            pane.pair(person.name, ", ".join(person.stations), theme.SOFT, 12.5, theme.INK)


def _choose_picture(editor: "EditorScreen") -> None:
    def take(path: Path) -> None:
        drops.give_picture(editor, path)

    OpenFile(editor.desk, take, SUFFIXES, "A picture for the ship").show()


def _edit_notes(editor: "EditorScreen", ship: Ship) -> None:
    def submit(table: Table) -> None:
        _set(editor, "notes", table.get("notes"))

    notes = {"notes": ship.notes} if ship.notes else {}
    EntryForm(editor.desk, ship.name, ShipEntry, notes, submit, keys=["notes"]).show()


def _write_field(editor: "EditorScreen", pane: Pane, id: str) -> None:
    bench, field = editor.bench, editor.view.fields[id]
    pane.text(pane.row(26, 8), field.name[:1].upper() + field.name[1:], size=18, face="display")

    def change(key: str, value: object) -> None:
        bench.set_field(id, {**bench.field(id), key: value})

    box, _ = columns(labelled(pane, "Radius"), 1.6, 1)
    pane.stepper(
        box,
        "Field radius",
        round(field.radius),
        0,
        50,
        lambda n: editor.attempt(partial(change, "radius", n)),
    )
    if field.kind != "rock":
        densities = [(name, name.capitalize()) for name in ("sparse", "dense", "packed")]
        picker(
            editor,
            pane,
            labelled(pane, "Density"),
            "Field",
            densities,
            field.density,
            partial(change, "density"),
        )
    keys = ("name", "kind", "radius", "density", "size", "drift")
    form = partial(
        EntryForm, editor.desk, field.name, FieldEntry, bench.field(id), partial(bench.set_field, id)
    )
    more, remove = columns(pane.row(28), 1.6, 1, gap=4)
    pane.button(more, "Name, drift and size…", lambda: form(keys=keys).show(), size=13)
    pane.button(remove, "Remove", editor.action(editor.remove), tip="Delete", size=13)


def _write_forces(editor: "EditorScreen", pane: Pane) -> None:
    view, bench = editor.view, editor.bench
    groups: dict[str, dict[str, list[Ship]]] = {side: {} for side in view.sides}
    for ship in view.ships.values():
        if ship.on_map or ship.carrier:
            groups[ship.side].setdefault(ship.squadron or ship.name, []).append(ship)
    counts = Counter(ship.side for own in groups.values() for ships in own.values() for ship in ships)
    pane.heading("Forces")
    for side, own in groups.items():
        box = pane.row(24, 2)
        used = pane.text(
            box, f"{counts[side]} ship{'s' * (counts[side] != 1)}", theme.SOFT, SMALL, align="right"
        )
        write_side(pane, padded(box, 0, used + 8), view, side, side, 14)
        for name, ships in list(own.items())[:_MOST_LISTED]:
            box, first = pane.row(24, 2), bench.whole.ships[ships[0].id]
            turn = bench.arrives(first.id)
            states = (
                [f"turn {turn}"] * bool(turn) + ["hidden"] * first.hidden + ["aboard"] * bool(first.carrier)
            )
            pane.plate(box, "quiet")
            used = pane.text(padded(box, 0, 8), ", ".join(states), theme.SECRET, 11.5, align="right")
            pane.text(padded(box, 8, used + 16), name + f" ×{len(ships)}" * bool(ships[1:]), size=13)
            pane.spot(box, f"Select {name}", partial(editor.select, [ship.id for ship in ships]))
        if len(own) > _MOST_LISTED:
            pane.text(pane.row(20), f"and {len(own) - _MOST_LISTED} more, on the map", theme.FAINT, SMALL)
        pane.y += 8
