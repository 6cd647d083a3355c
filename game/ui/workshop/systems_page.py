"""The ship editor's diagram of a Spaceships hull, and the form of the system that is picked in it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from game.files.formats.systems import ARRAYS, SystemEntry
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.ship import CORE, SECTIONS, Kind, SsShip, System
from game.ui.kit import theme
from game.ui.kit.controls import flow
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Box, Pane, columns, padded
from game.ui.workshop.draft import EntryDraft, Slot, Table, Trail
from game.ui.workshop.form_writer import LABELS, FormWriter
from game.ui.workshop.hull_plan import (
    SLOTS,
    WEAPONS,
    HullPlan,
    Place,
    kind_of,
    rearmed,
    system_keys,
    weapon_of,
)
from game.ui.workshop.wording import option_name

if TYPE_CHECKING:
    from game.ui.workshop.ship_editor import ShipEditor

KEYS = ("sm", "tl", *SECTIONS, "core")
_COLORS: Mapping[str, theme.Rgb] = {
    **dict.fromkeys(("armor",), (150, 178, 214)),
    **dict.fromkeys(("battery",), (255, 128, 150)),
    **dict.fromkeys(("engine", "sail", "stardrive"), (255, 170, 84)),
    **dict.fromkeys(("fuel tank", "reactor"), (244, 222, 110)),
    **dict.fromkeys(("control room", "sensor array"), theme.GOOD),
    **dict.fromkeys(("force screen", "ecm"), theme.ACCENT),
    **dict.fromkeys(("hangar", "cargo"), theme.SECRET),
}
_DRIVES = (
    *("fusion rocket", "fusion torch", "super fusion torch", "antimatter plasma rocket"),
    *("antimatter plasma torch", "super antimatter plasma torch", "antimatter pion", "pion torch"),
    *("total conversion torch", "mass driver"),
)
_TYPES = {"reactor": ("fission", "fusion", "antimatter"), "engine": _DRIVES}


class _SystemDraft(EntryDraft):
    """One system, whose changes go straight into the hull."""

    def __init__(self, system: Table, changed: Callable[[Table], object]) -> None:
        super().__init__(SystemEntry, system)
        self._changed = changed

    def put(self, value: Table, *, always: bool = False) -> None:
        super().put(value)
        self._changed(value)


class SystemsPage:
    def __init__(self, editor: "ShipEditor") -> None:
        self.editor, self.desk = editor, editor.desk
        self.place: Place = ("front", 1)
        self.writer = FormWriter(self.desk)
        self.writer.derived = self._derived

    @property
    def plan(self) -> HullPlan:
        assert isinstance(self.editor.battle, SsBattle)
        return HullPlan(self.editor.draft, self.editor.battle.tables)

    @property
    def _ship(self) -> SsShip:
        assert isinstance(self.editor.ship, SsShip)
        return self.editor.ship

    def write_diagram(self, pane: Pane) -> None:
        self.editor.writer.table(pane, self.editor.draft, ("sm", "tl"))
        pane.y += 4
        systems, problems = self.plan.systems, self.editor.problems()
        for section in SECTIONS:
            label, *boxes, _, core = columns(pane.row(52), 0.66, *[1] * 6, 0.04, 1, gap=4)
            pane.text(label, section.upper(), theme.SOFT, SMALL, "display")
            for box, slot in zip((*boxes, core), (*SLOTS, CORE), strict=True):
                if (place := (section, slot)) in systems:
                    self._write_slot(pane, box, place, systems[place], wrong=place in problems)
                else:
                    tip = "The core holds two systems. Click to move one of them here."
                    pane.plate(box, "dead")
                    pane.text(box, "no core", theme.FAINT, 12, align="center")
                    pane.spot(box, _called(place), partial(self._offer_core, section), tip)
        pane.y += 4

    def write(self, pane: Pane) -> None:
        system = self.plan.systems[self.place]
        kind, kinds = kind_of(system), get_args(Kind)
        box = x, y, width, height = pane.row(26)
        pane.text(box, f"{_called(self.place)} holds".upper(), theme.ACCENT, SMALL, "display")
        tip = "Put the same system in the next slot, and go there."
        repeat = self._repeat if self.place[1] in SLOTS[:-1] else None
        pane.button(
            (x + width - 170, y, 170, height), "Repeat in next slot", repeat, "quiet", tip, size=SMALL
        )
        for box, one in zip(flow(pane, [(pane.inner - 24) / 7] * len(kinds), 28), kinds, strict=True):
            barred = one == "armor" and self.place[1] == CORE
            fit = None if barred else partial(self._fit, one)
            tip = "The core holds no armor." * barred
            pane.button(box, option_name(one), fit, "chosen" if one == kind else "quiet", tip, size=SMALL)
            pane.fill((box[0] + 8, box[1] + 24, box[2] - 16, 1.5), _COLORS.get(one, theme.FAINT), 150)
        pane.y += 6
        draft = _SystemDraft(system, partial(self.plan.put, self.place))
        self.writer.problems, self.writer.choices = draft.problems, self._choices(kind)
        self.writer.offers = {"type": _TYPES.get(kind, ())}
        if not draft.problems:
            self.writer.complain(pane, self.editor.problems().get(self.place, ""))
        if kind == "battery":
            box = pane.row()
            pane.text(box, "Weapon", theme.SOFT)
            weapons = [(one, option_name(one)) for one in WEAPONS]
            pane.choices(
                padded(box, LABELS, box[2] / 2 + 31), weapons, weapon_of(system), self._rearm, "Weapon"
            )
        self.writer.table(pane, draft, system_keys(system))

    def seek(self, trail: Trail) -> None:
        self.place = next((place for place in self.plan.systems if place == trail), self.place)

    def _write_slot(self, pane: Pane, box: Box, place: Place, system: Table, *, wrong: bool) -> None:
        x, y, width, height = box
        kind = kind_of(system)
        color = theme.BAD if wrong else _COLORS.get(kind, theme.FAINT)
        built = self._built(place, kind)
        name = str(system.get("name") or (built.name if built else option_name(kind)))
        lit = place == self.place
        pane.plate(box, "wrong" if wrong else "focus" if lit else "quiet")
        pane.fill((x + 3, y + 3, width - 6, height - 6), color, 62 if lit else 22)
        pane.fill((x + 3, y + height - 6, width - 6, 3), color, 255 if lit else 170)
        pane.text((x + 8, y + 6, width - 12, 20), name, theme.INK, SMALL, "bold")
        used = pane.text((x, y + 26, width - 7, 18), str(place[1] or "core"), theme.FAINT, 10, align="right")
        detail = "Mend this" if wrong else self._detail(built) if built else ""
        pane.text((x + 8, y + 26, width - 18 - used, 18), detail, color, 11.5)
        tip = self.editor.problems().get(
            place, name if pane.kit.measure(name, SMALL, "bold") > width - 12 else ""
        )
        pane.spot(box, _called(place), partial(self._pick, place), tip)

    def _built(self, place: Place, kind: str) -> System | None:
        """While the design is faulty, the ship is the last sound one, and may hold something else there."""
        return next((s for s in self._ship.systems if (s.section, s.slot, s.kind) == (*place, kind)), None)

    def _detail(self, system: System) -> str:
        match system.kind:
            case "armor" | "force screen":
                return f"dDR {system.ddr:,g}"
            case "engine" | "sail":
                return f"{system.thrust:g}G"
            case "fuel tank":
                return f"{system.delta_v:,g} mps"
            case "hangar" | "cargo":
                return f"{system.tons:,g} tons"
            case "battery":
                return next(one.damage for one in self._ship.batteries if one.name == system.name)
        return system.type

    def _choices(self, kind: str) -> dict[str, Sequence[str]]:
        tables = self.plan.tables
        rows: dict[str, Any] = {"material": tables.materials, "size": tables.batteries, "beam": tables.beams}
        rows |= {
            "gun": tables.guns,
            "missile": tables.missiles,
            "rate": tables.shots,
            "nuke": ["", *tables.nukes],
        }
        return {key: list(one) for key, one in rows.items()} | (
            {"type": ARRAYS} if kind == "sensor array" else {}
        )

    def _derived(self, slot: Slot) -> Any:
        built = self._built(self.place, kind_of(slot.parent.table))
        if slot.key == "beam":
            return WEAPONS["beam"]
        if built is None:
            return None
        if slot.key == "type":
            return ARRAYS[0] if built.kind == "sensor array" else None
        battery = next((one for one in self._ship.batteries if one.name == built.name), None)
        source = battery if slot.key in ("mount", "damage", "accuracy", "divisor") else built
        return getattr(source, str(slot.key), None)

    def _pick(self, place: Place) -> None:
        self.desk.focus(None)
        self.place = place

    def _fit(self, kind: str) -> None:
        self.desk.focus(None)
        if kind != kind_of(self.plan.systems[self.place]):
            self.plan.put(self.place, {"system": kind})

    def _rearm(self, weapon: str) -> None:
        self.desk.focus(None)
        if weapon != weapon_of(system := self.plan.systems[self.place]):
            self.plan.put(self.place, rearmed(system, weapon))

    def _repeat(self) -> None:
        system = self.plan.systems[self.place]
        self._pick((self.place[0], self.place[1] + 1))
        self.plan.put(self.place, system)

    def _offer_core(self, section: str) -> None:
        def move(old: str) -> None:
            self.plan.move_core(old, section)
            self._pick((section, CORE))

        cores = {old: system for (old, slot), system in self.plan.systems.items() if slot == CORE}
        items = [Item(f"Move the {kind_of(one)} here", partial(move, old), old) for old, one in cores.items()]
        self.desk.open(Menu(self.desk, items))


def _called(place: Place) -> str:
    return f"{place[0].capitalize()} {place[1] or 'core'}"
