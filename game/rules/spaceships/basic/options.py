"""The maneuvers that a ship could be given, with their odds."""

from collections.abc import Mapping

from game.engine.odds import odds
from game.engine.ruleset import Option, group
from game.rules.spaceships.basic import closing
from game.rules.spaceships.basic.battle import CLOSING, DRIFTS, BasicBattle, ManeuverOrder
from game.rules.spaceships.basic.maneuvers import NAMES
from game.rules.spaceships.flight import as_ordered, shipboard_options
from game.rules.spaceships.ship import Maneuver, SsShip

_HELP: Mapping[Maneuver, str] = {
    "closing": "A Quick Contest of Piloting + Handling + Acceleration, for the advantage or a closer range.",
    "dedicated": "Closing at +3, but you cannot dodge.",
    "ambush": "Closing at +2, from a Controlled Drift or from cover. It works once on each foe.",
    "evasive": (
        "+1 to dodge, and your Acceleration Bonus doubles against closers. You give up your own attack run."
    ),
    "hold course": "Keep an engagement, and start nothing.",
    "retreat": (
        "Leave the battle at your next turn, unless somebody wins a Closing contest against you first."
    ),
    "controlled drift": "No thrust and no dodge. Show any section, and be ready to ambush.",
    "uncontrolled drift": "No thrust and no dodge, tumbling.",
}
_RESULTS = {"decisive": "You win by 10 or more", "won": "You win", "tied": "A tie", "lost": "You lose"}
_MOST_FRIENDS = 8


def describe_maneuver(view: BasicBattle, ship: SsShip, order: ManeuverOrder) -> str:
    if order.leave != "no":
        return order.leave.capitalize()
    foe = view.ships.get(order.foe or "")
    text = order.strategy.capitalize() or NAMES[order.maneuver]
    if foe and order.maneuver in CLOSING:
        text = (
            f"Rendezvous with {foe.name}" if closing.is_willing(view, ship, foe) else f"{text} on {foe.name}"
        )
    extras = (
        f" at +{order.bonus}{_burning(view, ship, order.bonus)}" * bool(order.bonus),
        "; launch" * bool(order.launch),
        "; land" * bool(order.dock or (order.hug and order.hug.landed)),
        "; hug" * bool(order.hug and not order.hug.landed),
        *(f"; {feat.lower()}" for feat in order.feats),
    )
    return text + "".join(extras)


def _burning(view: BasicBattle, ship: SsShip, bonus: int) -> str:
    fuel = closing.fuel_for(view, ship, bonus)
    return f", burning {fuel:.3g} mps" * bool(fuel)


def closing_odds(
    view: BasicBattle, ship: SsShip, foe: SsShip, order: ManeuverOrder
) -> Mapping[closing.Result, float]:
    checks = closing.closing_checks(view, [as_ordered(ship, order)], foe, order)
    return odds(closing.closing, *checks, view.settings.decisive_margin)


def maneuver_options(view: BasicBattle, ship: SsShip, foe: SsShip | None) -> list[Option]:
    menu = _Menu(view, ship, foe)
    options = []
    if foe:
        options += [menu.maneuver("closing"), menu.maneuver("dedicated")]
        options += [menu.maneuver("ambush")] if closing.can_ambush(view, ship, foe) else []
    evasions = [
        menu.maneuver("evasive", f"Showing its {section}", shows=section) for section in ("rear", "central")
    ]
    drifts = [
        menu.maneuver("controlled drift", f"Showing its {section}", shows=section)
        for section in ("front", "central", "rear")
    ]
    options += [group("Evasive Action…", evasions)._replace(takes=True), menu.maneuver("hold course")]
    options += [menu.maneuver("retreat")] if ship.maneuver == "evasive" else []
    options.append(group("Drift…", [*drifts, menu.maneuver("uncontrolled drift")])._replace(takes=True))
    if closing.best_bonus(view, ship) and menu.draft.maneuver not in DRIFTS:
        options.append(menu.accelerations())
    friendly = menu.with_friends()
    # What holds the present order is never out of sight.
    options += [one for one in friendly if one.chosen]
    rarer = [one for one in friendly if not one.chosen]
    rarer += [menu.section_choice()] if menu.draft.maneuver in CLOSING else []
    return [*options, *shipboard_options(view, ship, foe, rarer)]


class _Menu:
    def __init__(self, view: BasicBattle, ship: SsShip, foe: SsShip | None) -> None:
        self.view, self.ship, self.foe, self.draft = view, ship, foe, view.flight_order(ship.id)

    def maneuver(self, maneuver: Maneuver, label: str = "", **more: object) -> Option:
        draft, foe = self.draft, self.foe
        bonus = 0 if maneuver in DRIFTS else max(draft.bonus, closing.free_bonus(self.view, self.ship))
        order = draft.but(
            maneuver=maneuver,
            foe=foe.id if foe else None,
            bonus=bonus,
            shows=None,
            leave="no",
            form_on=None,
            strategy="",
        ).but(**more)
        chosen = (draft.maneuver, draft.leave, draft.strategy) == (maneuver, "no", "") and (
            maneuver not in CLOSING or draft.foe == order.foe
        )
        chosen &= order.shows in (None, draft.shows or ("rear" if maneuver == "evasive" else self.ship.shows))
        label = label or NAMES[maneuver] + (f" on {foe.name}" if foe and maneuver == "closing" else "")
        return self._judged(
            Option(f"{maneuver} {order.shows}", label, order, "ss.maneuvers", _HELP[maneuver], chosen)
        )

    def accelerations(self) -> Option:
        view, ship, draft = self.view, self.ship, self.draft
        best, help = (
            closing.best_bonus(view, ship),
            "It adds to Closing contests, and stands until changed. A reaction drive pays delta-V each turn.",
        )
        variants = []
        for bonus in sorted({round(best * step / 7) for step in range(8)} | {draft.bonus}):
            label = f"+{bonus}{_burning(view, ship, bonus)}"
            variants.append(
                self._judged(
                    Option(
                        f"bonus {bonus}",
                        label,
                        draft.but(bonus=bonus),
                        "ss.acceleration",
                        help,
                        bonus == draft.bonus,
                    )
                )._replace(minor=True)
            )
        left = (
            f"It has {ship.delta_v:.3g} mps left."
            if closing.fuel_for(view, ship, best)
            else "Its drive needs no fuel."
        )
        label = f"Acceleration +{draft.bonus}, of +{best}…"
        return group(label, variants)._replace(
            key="acceleration", chosen=False, chance=None, warning=None, caption=left
        )

    def section_choice(self) -> Option:
        picks = self.draft.picks_section
        return Option(
            f"picks section {not picks}",
            "Take its weakest section" if picks else "Ask me which section",
            self.draft.but(picks_section=not picks),
            "ss.closing",
            "The advantage turns the foe’s weakest section to you, unless you ask to choose.",
            minor=True,
        )

    def with_friends(self) -> list[Option]:
        view, ship, draft = self.view, self.ship, self.draft
        friends = [
            other
            for other in view.ships.values()
            if other is not ship and other.on_map and closing.is_willing(view, ship, other)
        ]
        friends = sorted(
            friends, key=lambda other: (not other.launch_rate, view.grid.distance(ship.at, other.at))
        )[:_MOST_FRIENDS]
        help = "A rendezvous between willing ships needs no roll."
        meetings = [
            self._judged(
                Option(
                    f"meet {other.id}",
                    other.name,
                    draft.but(maneuver="closing", foe=other.id, leave="no", strategy=""),
                    "ss.rendezvous",
                    help,
                    draft.maneuver in CLOSING and draft.foe == other.id,
                )
            )
            for other in friends
        ]
        help = "From next turn they act together, and with one maneuver they are one formation."
        leaders = [
            other
            for other in friends
            if other.side == ship.side and (not other.squadron or other.squadron != ship.squadron)
        ]
        formings = [
            self._judged(
                Option(
                    f"form {other.id}",
                    "Leave its formation" if other is ship else other.name,
                    draft.but(form_on=None if draft.form_on == other.id else other.id),
                    "ss.formation",
                    help,
                    draft.form_on == other.id,
                )
            )._replace(chance=None)
            for other in (*leaders, *([ship] if ship.squadron else []))
        ]
        return [
            group(label, listed)
            for label, listed in (("Rendezvous with…", meetings), ("Form up on…", formings))
            if listed
        ]

    def _judged(self, option: Option) -> Option:
        return judged(self.view, self.ship, option)


def judged(view: BasicBattle, ship: SsShip, option: Option) -> Option:
    """A maneuver's option with its odds, or with why it is illegal."""
    order = option.order
    assert isinstance(order, ManeuverOrder)
    foe = view.ships.get(order.foe or "")
    if problem := closing.maneuver_problem(view, ship, order):
        return option._replace(illegal=problem)
    if order.maneuver not in CLOSING or foe is None or closing.is_willing(view, ship, foe):
        return option
    results = closing_odds(view, ship, foe, order)
    return option._replace(
        chance=results.get("won", 0) + results.get("decisive", 0),
        odds=[
            (words, p) for result, words in _RESULTS.items() for key, p in results.items() if key == result
        ],
        checks=[
            check for check in closing.closing_checks(view, [as_ordered(ship, order)], foe, order) if check
        ],
        assuming="no crewmate’s task helps" if len(ship.crew) > 2 else "",
    )
