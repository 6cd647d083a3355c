"""The moves that a ship could be given, with their odds."""

from collections.abc import Mapping

from game.engine.ruleset import Option, group
from game.rules.common.hugging import borrowed_hug_option, may_borrow
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import MoveOrder, PsiBattle, band_name
from game.rules.psi_wars.forecasts import stunt_odds
from game.rules.psi_wars.ship import AllOut, PsiShip

_MOVE = (
    "The faster ship shifts the range a band; two against a Static or a capital ship. A slower one "
    "can close on a foe that is not running."
)
_STUNT = (
    "Piloting + Handling at a penalty that you pick. If the foe cannot match it, take a shift or the "
    "advantage. If you fail, you wipe out."
)
_STOP = "Static: better aim, and you may snipe. But you cannot dodge, and must Move before you Stunt."
_ALL_OUT: Mapping[AllOut, tuple[str, str, str]] = {
    "no": ("Not all-out", "psi.turn", "Attack and defend as usual."),
    "attack": (
        "All-Out Attack",
        "psi.all-out-attack",
        "+1 to hit, and no defenses. A Stunt attacks as if Moving.",
    ),
    "defend": ("All-Out Defense", "psi.all-out-defend", "+2 to every defense, and no attack."),
    "aggressive": (
        "Aggressive Stunt",
        "psi.all-out-stunt",
        "+2 to the Stunt. Attack as if Moving, with no defenses.",
    ),
    "evasive": ("Evasive Stunt", "psi.all-out-stunt", "+2 to the Stunt, and no attack."),
}
_RESULTS = {
    "won": "You win the reward",
    "matched": "It matches you",
    "close call": "A close call",
    "wreck": "A wreck",
}


def describe_move(view: PsiBattle, ship: PsiShip, order: MoveOrder) -> str:
    foe = view.ships.get(order.foe or "")
    if order.maneuver == "stunt" and foe:
        text = f"Stunt at −{-order.penalty} against {foe.name}"
    elif order.maneuver != "move":
        text = order.maneuver.capitalize()
    else:
        text = f"{_shift_label(view, ship, foe, order)}, against {foe.name}" if foe else "Fly to a point"
    return text if order.all_out == "no" else f"{text}; {_ALL_OUT[order.all_out][0]}"


def _shift_label(view: PsiBattle, ship: PsiShip, foe: PsiShip, order: MoveOrder) -> str:
    now, then = view.steps_apart(ship.at, foe.at), view.steps_apart(order.to or ship.at, foe.at)
    verb = "Close to" if then < now else "Open to" if then > now else "Keep to"
    if then != now and band_name(then) == band_name(now):
        return (
            f"{verb.split()[0]} by {abs(then - now)} band{'s' * (abs(then - now) > 1)}, still "
            f"{band_name(then)}"
        )
    return f"{verb} {band_name(then)}"


def move_options(view: PsiBattle, ship: PsiShip, foe: PsiShip | None) -> list[Option]:
    menu = _Menu(view, ship)
    plotted = MoveOrder() if menu.draft.foe else MoveOrder(to=menu.draft.to, plotted=menu.draft.plotted)
    options = [menu.option("point", "Fly on", plotted, "psi.move", _MOVE)]
    if foe:
        options = [*menu.shifts(foe), menu.stunts(foe, lucky=False)]
        if piloting.lucky_break_for(view, ship, menu.draft.to):
            options.append(menu.stunts(foe, lucky=True))
        if view.settings.hugging and may_borrow(ship, foe):
            options.append(menu.hug(foe))
    stop = menu.option(
        "stop", "Stop", MoveOrder(maneuver="stop", foe=foe.id if foe else None), "psi.stop", _STOP
    )
    leaving = [
        menu.option(
            "withdraw",
            "Withdraw",
            MoveOrder(maneuver="withdraw"),
            "psi.range",
            "Leave, once every foe is Beyond Remote.",
        ),
        menu.option(
            "surrender",
            "Surrender",
            MoveOrder(maneuver="surrender"),
            "battle.end",
            "Leave the fight, and stay on the map.",
        ),
    ]
    return [*options, stop, menu.all_out(), group("Leave the fight…", leaving)]


class _Menu:
    def __init__(self, view: PsiBattle, ship: PsiShip) -> None:
        self.view, self.ship = view, ship
        self.draft = view.move_order(ship.id)

    def hug(self, foe: PsiShip) -> Option:
        view, ship, order = self.view, self.ship, self.draft
        if not piloting.beside(view, order.to or ship.at, foe):
            to = piloting.shifted(view, ship, foe, -piloting.shifts(view, ship, foe).closer)
            order = MoveOrder(foe=foe.id, to=to)
        near = piloting.beside(view, order.to or ship.at, foe)
        able = near and not piloting.move_problem(view, ship, order)
        turrets = [weapon.mount != "fixed" and foe.works(weapon.name) for weapon in foe.weapons]
        problem = None if able else f"It cannot get to Close from {foe.name} yet."
        return borrowed_hug_option(self.draft, foe, turrets, order, problem)

    def option(self, key: str, label: str, order: MoveOrder, rule: str, help: str) -> Option:
        """It keeps the draft's all-out choice where that is still allowed."""
        view, ship, draft = self.view, self.ship, self.draft
        order = order.but(hug=draft.hug)
        kept = order.but(all_out=draft.all_out)
        order = order if piloting.move_problem(view, ship, kept) else kept
        chosen = all(
            getattr(order, name) == getattr(draft, name) for name in ("maneuver", "penalty", "lucky")
        )
        chosen &= order.maneuver == "stop" or order.foe == draft.foe
        return Option(key, label, order, rule, help, chosen, piloting.move_problem(view, ship, order))

    def shifts(self, foe: PsiShip) -> list[Option]:
        view, ship = self.view, self.ship
        allowed, now = piloting.shifts(view, ship, foe), view.steps_apart(ship.at, foe.at)
        drafted = view.steps_apart(self.draft.to or ship.at, foe.at) - now
        options = []
        # One shift each way is always listed, so that a ship that cannot have it is told why.
        for bands in range(-min(max(allowed.closer, 1), now), max(allowed.farther, 1) + 1):
            order = MoveOrder(foe=foe.id, to=piloting.shifted(view, ship, foe, bands))
            option = self.option(
                f"shift {bands}", _shift_label(view, ship, foe, order), order, "psi.move", _MOVE
            )
            options.append(option._replace(chosen=option.chosen and bands == drafted))
        return options

    def stunts(self, foe: PsiShip, *, lucky: bool) -> Option:
        view, ship, draft = self.view, self.ship, self.draft
        to = draft.to if draft.to and not piloting.flight_problem(view, ship, foe, draft.to) else None
        chance = piloting.lucky_break_for(view, ship, draft.to) if lucky else None
        rule, variants = "psi.lucky-break" if lucky else "psi.stunt", []
        for penalty in piloting.PENALTIES:
            order = MoveOrder(
                maneuver="stunt", foe=foe.id, to=to, plotted=draft.plotted, penalty=penalty, lucky=lucky
            )
            option = self.option(f"stunt {penalty} {lucky}", f"−{-penalty}", order, rule, _STUNT)
            variants.append(option if option.illegal else self._with_odds(option, foe))
        best = max(
            variants, key=lambda one: (one.chosen, not one.illegal, (one.chance or 0) - (one.risk or 0))
        )
        label = f"Stunt with {chance.name}…" if chance else "Stunt…"
        far = not view.near_enough(to or ship.at, foe.at)
        return best._replace(
            key=label,
            label=label,
            variants=variants,
            minor=False,
            risk=None,
            caption="Penalty: the chance to win, and to wipe out",
            warning="Too far for the advantage: only a shift can be won."
            if far and not best.illegal
            else None,
        )

    def _with_odds(self, option: Option, foe: PsiShip) -> Option:
        assert isinstance(option.order, MoveOrder)
        results = stunt_odds(self.view, self.ship, foe, option.order)
        opening, attempt, boosted, match, _ = piloting.stunt_rolls(self.view, self.ship, foe, option.order)
        return option._replace(
            chance=results.get("won", 0),
            risk=results.get("close call", 0) + results.get("wreck", 0),
            odds=[
                (words, p)
                for result, words in _RESULTS.items()
                for key, p in results.items()
                if key == result
            ],
            checks=[check for check in (opening, boosted or attempt, match) if check],
            assuming="" if match else f"{foe.name} stays unable to match it",
            minor=True,
        )

    def all_out(self) -> Option:
        variants = []
        for choice, (label, rule, help) in _ALL_OUT.items():
            order = self.draft.but(all_out=choice)
            problem = piloting.move_problem(self.view, self.ship, order)
            variants.append(
                Option(
                    f"all-out {choice}",
                    label,
                    order,
                    rule,
                    help,
                    self.draft.all_out == choice,
                    problem,
                    effect=help,
                )
            )
        going = self.draft.all_out != "no"
        return group(f"{_ALL_OUT[self.draft.all_out][0]}…" if going else "Go all-out…", variants)._replace(
            key="all-out", chosen=going, effect="", help="Trade defense for attack, or attack for defense."
        )
