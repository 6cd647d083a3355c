"""Laying out a draft's keys: labels, controls and problems, with lists and tables inside them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from game.files.reading import word
from game.typography import unused_name
from game.ui.kit import theme
from game.ui.kit.controls import flow, write_tick
from game.ui.kit.desk import Desk
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import ROW, SMALL, Box, Pane, columns, padded
from game.ui.kit.text_area import TextArea
from game.ui.workshop.controls import Controls, key_of
from game.ui.workshop.draft import EntryDraft, Slot, Table, Trail, spelling, tidied
from game.ui.workshop.typed import to_text
from game.ui.workshop.wording import option_name

# A pane as wide as this takes two columns of small controls.
_TWO_COLUMNS = 680
LABELS = 130
_RESET = 24
Buttons = Callable[[Slot], Sequence[tuple[str, Callable[[], object]]]]


class FormWriter(Controls):
    def __init__(self, desk: Desk, choices: Mapping[str, Sequence[str]] | None = None) -> None:
        super().__init__(desk, choices)
        self.problems: Mapping[Trail, str] = {}
        # Until then, a key that is needed is not yet wrong for being empty.
        self.insisting = False
        # By the key of a list of tables: which of their keys to show, and more buttons for each.
        self.inner_keys: dict[str, Sequence[str]] = {}
        self.buttons: dict[str, Buttons] = {}
        # Likewise, tables that are ready to be added, by heading.
        self.samples: dict[str, Mapping[str, Sequence[Table]]] = {}
        # The one item of each list of tables that is unfolded.
        self.unfolded: dict[Trail, int | None] = {}
        self._sought: Trail | None = None
        self._labels: float = LABELS

    def seek(self, trail: Trail) -> None:
        """Unfold and scroll to a value."""
        self._sought = trail
        self.unfolded |= {trail[:depth]: part for depth, part in enumerate(trail) if isinstance(part, int)}

    def table(self, pane: Pane, table: Slot, keys: Sequence[str] | None = None) -> None:
        self.slots(pane, [table[key] for key in (table.known if keys is None else keys)])

    def slots(self, pane: Pane, slots: Sequence[Slot]) -> None:
        across = 2 if pane.inner >= _TWO_COLUMNS else 1
        widest = max((pane.kit.measure(slot.words.label) + 10 for slot in slots), default=0)
        for small, run in groupby(slots, partial(self._is_small, pane)):
            group, step = list(run), across if small else 1
            for start in range(0, len(group), step):
                bottom = pane.y
                for box, slot in zip(
                    columns(pane.row(0, 0), *[1] * step, gap=14), group[start:], strict=False
                ):
                    self._labels = min(max(widest, LABELS), LABELS + 40)
                    with pane.within(box):
                        self._slot(pane, slot)
                    bottom = max(bottom, pane.y)
                pane.y = bottom

    def add(self, slot: Slot, item: Any) -> None:
        self.put(slot, [*slot.items, item])
        added = slot[len(slot.items) - 1]
        self.seek(added.trail)
        named = added.shape.kind == "table" and "name" in added.known and added["name"].required
        if item == "" or (named and added["name"].written is None):
            self.desk.focus(self.field(added["name"] if named else added))

    def problem(self, slot: Slot, *, deep: bool = True) -> str:
        if slot.required and slot.written is None and not self.insisting:
            return ""
        length = len(slot.trail) if deep else None
        return next((text for trail, text in self.problems.items() if trail[:length] == slot.trail), "")

    def _is_small(self, pane: Pane, slot: Slot) -> bool:
        if slot.shape.kind == "choice":
            wanted = sum(pane.kit.measure(option_name(o), SMALL, "bold") + 18 for o in slot.shape.options)
            return wanted < pane.inner / 2 - LABELS - 40 or len(slot.shape.options) > 6
        return slot.shape.kind in ("switch", "number", "rating", "text")

    def _slot(self, pane: Pane, slot: Slot) -> None:
        kind, top = slot.shape.kind, pane.y
        # With no names to offer, a table of named things is typed as TOML.
        if not (slot.shape.nested and (kind != "named" or self.offered(slot))):
            self._labelled(pane, slot)
        elif kind == "table" and slot.default is None and not slot.required:
            self._optional(pane, slot)
        else:
            pane.y += 6
            pane.heading(slot.words.label)
            pane.spot((pane.left, top, pane.inner, 26), f"about {slot.words.label}", tip=slot.words.help)
            if kind == "list":
                self.cards(pane, slot)
            else:
                self.table(pane, slot, self._names(slot) if kind == "named" else None)
            self.complain(pane, self.problem(slot, deep=False))
            pane.y += 6
        self._reveal(pane, slot, top)

    def _names(self, slot: Slot) -> list[str]:
        return list({spelling(slot.table, name): None for name in (*self.offered(slot), *slot.table)})

    def _reveal(self, pane: Pane, slot: Slot, top: float) -> None:
        if self._sought and self._sought[: len(slot.trail)] == slot.trail:
            self._sought = None
            pane.reveal((pane.left, top, pane.inner, pane.y - top))

    def _label(self, pane: Pane, slot: Slot) -> Box:
        """Gives the column beside it, and leaves the pane at its top."""
        x, y, width, label = pane.left, pane.y, pane.inner, slot.words.label
        pane.text((x, y, self._labels - 6, ROW), label, theme.BAD if self.problem(slot) else theme.SOFT)
        pane.spot((x, y, self._labels - 6, ROW), f"about {label}", tip=slot.words.help or "")
        if slot.own is not None and not slot.required:
            box = (x + width - _RESET + 2, y + 3, _RESET - 2, ROW - 6)
            pane.text(box, "↺", theme.FAINT, 13, align="center")
            tip = "Back to the default." if slot.inherited is None else "Back to the design’s."
            pane.spot(box, f"Reset {label}", partial(self.put, slot, None), tip)
        return (x + self._labels, y, width - self._labels - _RESET, ROW)

    def _labelled(self, pane: Pane, slot: Slot) -> None:
        name, problem = slot.words.label, self.problem(slot)
        if slot.parent.shape.kind == "named":
            name = f"{slot.parent.words.label} {name}"
        with pane.within(self._label(pane, slot)):
            if slot.shape.kind == "list":
                (self._ticks if key_of(slot) in self.choices else self._values)(pane, slot)
            elif slot.shape.kind == "prose" and isinstance(area := self.field(slot), TextArea):
                least = {"about": 1, "briefing": 5}.get(key_of(slot), 3)
                area.write(self.desk, pane, name, least, wrong=bool(problem))
            else:
                self.write(pane, pane.row(), slot, name, wrong=bool(problem))
            self.complain(pane, problem)

    @staticmethod
    def complain(pane: Pane, problem: str) -> None:
        if problem:
            pane.paragraph(problem[0].upper() + problem[1:], theme.BAD, SMALL, most=4)
            pane.y += 5

    def _ticks(self, pane: Pane, slot: Slot) -> None:
        meant = slot.meant
        ticked = {word(str(one)): one for one in (meant if isinstance(meant, tuple) else slot.items)}
        # One that is no longer allowed must be there to be unticked.
        options = {word(one): one for one in self.choices[key_of(slot)]}
        options |= {key: one for key, one in ticked.items() if key not in options}
        widths = [pane.kit.measure(option_name(one), 13) + 40 for one in options.values()]
        for box, (key, option) in zip(flow(pane, widths, ROW), options.items(), strict=True):
            others = [one for other, one in ticked.items() if other != key]
            flip = partial(self.put, slot, others if key in ticked else [*others, option])
            label = option_name(option)
            write_tick(pane, box, label, flip, f"{slot.words.label} {label}", on=key in ticked)
        if not options:
            pane.text(pane.row(), "None to choose from", theme.FAINT)

    def _values(self, pane: Pane, slot: Slot) -> None:
        label, count = slot.words.label, len(slot.items)
        width = {"place": 320, "text": 236}.get(slot.shape.item.kind, 184)
        *boxes, last = flow(pane, [*[width] * count, 72], ROW)
        for index, box in enumerate(boxes):
            item, name = slot[index], f"{label} {index + 1}"
            self.write(pane, padded(box, 0, 41), item, name, wrong=bool(self.problem(item)))
            remove = partial(self._remove, slot, index)
            pane.button(padded(box, box[2] - 38, 10), "×", remove, tip="Take it out.", name=f"Remove {name}")
        add = partial(self.add, slot, _blank(slot[count]))
        if offers := self.offered(slot):
            items = [Item(option_name(one), partial(self.add, slot, one)) for one in offers]
            items.append(Item("Type one…", add))
            add = partial(lambda: self.desk.open(Menu(self.desk, items)))
        pane.button(
            last, "+ Add", add if count < slot.shape.longest else None, name=f"Add to {label}", size=13
        )

    def _optional(self, pane: Pane, slot: Slot) -> None:
        def switch(on: bool) -> None:
            self.put(slot, (slot.table or _blank(slot)) if on else None if slot.inherited is None else False)

        on = slot.written not in (None, False)
        x, y, width, height = self._label(pane, slot)
        lit: theme.Skin = "usual" if slot.written is None else "chosen"
        pane.choices(
            (x, y, min(width, 130), height), [(False, "No"), (True, "Yes")], on, switch, slot.words.label, lit
        )
        pane.row()
        if on:
            with pane.card():
                self.table(pane, slot)
        self.complain(pane, self.problem(slot, deep=False))

    def cards(self, pane: Pane, slot: Slot, *, addable: bool = True) -> None:
        """A list of tables, of which one is unfolded."""
        count = len(slot.items)
        unfolded = self.unfolded.get(slot.trail, 0 if count == 1 else None)
        for index in range(count):
            item, top = slot[index], pane.y
            with pane.card(pad=6):
                self._card_head(pane, item, index, unfolded=index == unfolded)
                if index == unfolded:
                    with pane.within((pane.left + 6, pane.y + 2, pane.inner - 6, 0)):
                        self.table(pane, item, self.inner_keys.get(key_of(slot)))
                self.complain(pane, self.problem(item, deep=index != unfolded))
            self._reveal(pane, item, top)
        if addable:
            add = partial(self.add, slot, _blank(slot[count])) if count < slot.shape.longest else None
            x, y, _, height = pane.row()
            pane.button((x, y, 110, height), "+ Add", add, name=f"Add to {slot.words.label}", size=13)
            if key_of(slot) in self.samples:
                offer = add and partial(self._offer_samples, slot)
                pane.button((x + 116, y, 170, height), "From a stock ship…", offer, size=13)

    def _offer_samples(self, slot: Slot) -> None:
        items: list[Item | str] = []
        for heading, tables in self.samples[key_of(slot)].items():
            items.append(heading)
            for table in tables:
                line = summary(EntryDraft(slot.shape.item.type, table))
                items.append(
                    Item(table["name"], partial(self.add, slot, table), tip=line, note=line.split(" · ")[0])
                )
        self.desk.open(Menu(self.desk, items))

    def _card_head(self, pane: Pane, item: Slot, index: int, *, unfolded: bool) -> None:
        owner, table = item.parent, tidied(item.table)
        title = str(
            table.get("name")
            or f"{key_of(owner).replace('_', ' ').removesuffix('s').capitalize()} {index + 1}"
        )
        buttons = [*self.buttons.get(key_of(owner), lambda _: [])(item)]
        buttons += [("Copy", partial(self._copy, item))] if len(owner.items) < owner.shape.longest else []
        buttons += [("Remove", partial(self._remove, owner, index))]
        x, y, width, height = pane.row(26)
        for label, action in reversed(buttons):
            width -= (across := pane.kit.measure(label, SMALL) + 20) + 4
            box = (x + width + 4, y, across, height)
            pane.button(box, label, action, "quiet", name=f"{label} {title}", size=SMALL)
        pane.text((x + 4, y, 14, height), "▼" if unfolded else "▶", theme.ACCENT, 9)
        used = 34 + pane.text((x + 22, y, width - 26, height), title, size=15, face="display")
        if not unfolded and used < width - 40:
            pane.text((x + used, y, width - used, height), summary(item), theme.SOFT, SMALL)
        pane.spot((x, y, width, height), title, partial(self._fold, owner, None if unfolded else index))

    def _fold(self, slot: Slot, index: int | None) -> None:
        self.desk.focus(None)
        self.unfolded[slot.trail] = None
        if index is not None:
            self.seek((*slot.trail, index))

    def _copy(self, item: Slot) -> None:
        copy = tidied(item.table)
        if "name" in copy:
            taken = {tidied(one).get("name") for one in item.parent.items if isinstance(one, dict)}
            copy["name"] = unused_name(str(copy["name"]), taken.__contains__)
        self.add(item.parent, copy)

    def _remove(self, slot: Slot, index: int) -> None:
        items = slot.items
        del items[index]
        self.unfolded[slot.trail] = None
        self.put(slot, items if items or slot.default is not None or slot.inherited is not None else None)


def _blank(slot: Slot) -> Any:
    """A new value, with whatever it needs that can be guessed."""
    shape = slot.shape
    if shape.kind == "table":
        return {key: one for key in slot.known if slot[key].required and (one := _blank(slot[key])) != ""}
    if shape.kind == "choice":
        return shape.options[0]
    return {"number": min(max(1, shape.least), shape.most), "place": [0, 0], "color": "blue"}.get(
        shape.kind, ""
    )


def summary(item: Slot) -> str:
    parts = []
    for slot in (item[key] for key in item.known if key != "name"):
        if slot.written is None or slot.written is False:
            continue
        label, kind = slot.words.label, slot.shape.kind
        if kind in ("list", "choice") and not any(isinstance(one, dict) for one in slot.items):
            parts.append(", ".join(map(option_name, slot.items)))
        elif slot.key == "count":
            parts.append(f"×{slot.written}")
        elif kind in ("switch", "table", "named", "list"):
            parts.append(label)
        else:
            parts.append(f"{label} {to_text(slot.shape, slot.written)}")
    return " · ".join(filter(None, parts))
