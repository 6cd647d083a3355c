"""The maneuvers that a ship could be given, with their odds."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from game.engine.dice import OUTCOMES, Check, Outcome
from game.engine.odds import Roller, chance, odds, outcomes, percent
from game.engine.ruleset import Figure, Option, group
from game.rules.common.hugging import borrowed_hug_option, may_borrow
from game.rules.socs import piloting
from game.rules.socs.battle import Maneuver, ManeuverOrder, SocsBattle
from game.rules.socs.piloting import Reversal, beside, maneuver_check, maneuver_problem
from game.rules.socs.ship import SocsShip

NAMES: Mapping[Maneuver, str] = {
    "straight": "Fly straight",
    "offensive": "Get on {foe}’s tail",
    "defensive": "Shake {foe}",
    "totally defensive": "Go totally defensive",
    "reversal": "Reversal on {foe}",
    "follow-the-leader": "Follow-the-Leader",
    "unorthodox": "Unorthodox tactics",
    "custom": "Custom maneuver",
    "break off": "Break off the chase",
    "withdraw": "Withdraw",
    "surrender": "Surrender",
}

_HELP: Mapping[Maneuver, tuple[str, str]] = {
    "straight": ("socs.fly-straight", "No roll. Every Aiming Bonus stays as it is."),
    "offensive": (
        "socs.offensive",
        "Maneuver Offensively: Piloting + MR for Position +1, which adds to every shot at that foe.",
    ),
    "defensive": (
        "socs.defensive",
        "Maneuver Defensively: Piloting + MR to lower one enemy bonus by 1. You lose all of yours.",
    ),
    "totally defensive": (
        "socs.totally-defensive",
        "Plain Piloting to lower every bonus held on you. You lose yours, and cannot fire next turn.",
    ),
    "reversal": (
        "socs.reversal",
        "If that foe comes at you, a Quick Contest to make it overshoot. A critical failure kills you both.",
    ),
    "follow-the-leader": (
        "socs.follow-the-leader",
        "Dive into a hazard at a penalty of your choice. Chasers match it or lose you. A blunder kills.",
    ),
    "unorthodox": (
        "socs.unorthodox",
        "Describe something that looks suicidal. The GM sets the danger, and the reward to match.",
    ),
    "custom": (
        "socs.custom-maneuver",
        "Name a maneuver of your own. The GM picks its effects, and new ones work best.",
    ),
    "break off": ("socs.movement", "Give up your Position AB, and fly where you have plotted."),
    "withdraw": ("battle.end", "Leave the battle, once no foe is within long range."),
    "surrender": ("battle.end", "Leave the fight, and stay on the map."),
}


def describe_maneuver(view: SocsBattle, order: ManeuverOrder) -> str:
    foe = view.ships[order.foe].name if order.foe else "a foe"
    if order.weapon:
        return f"Spoil the aim of {foe}’s {order.weapon}"
    if order.maneuver == "follow-the-leader":
        return f"{NAMES[order.maneuver]} at {order.modifier}"
    return f"“{order.text}”" if order.text else NAMES.get(order.maneuver, "").format(foe=foe)


def reversal_odds(view: SocsBattle, ship: SocsShip, foe: SocsShip) -> Mapping[Reversal, float]:
    return odds(_contest, *_reversal_checks(view, ship, foe))


def _reversal_checks(view: SocsBattle, ship: SocsShip, foe: SocsShip) -> tuple[Check, Check]:
    attack = maneuver_check(view, foe, ManeuverOrder(maneuver="offensive", foe=ship.id), reversed_=True)
    return attack, maneuver_check(view, ship, ManeuverOrder(maneuver="reversal", foe=foe.id))


def _contest(roller: Roller, attacker: Check, defender: Check) -> Reversal:
    return piloting.reversal(roller.check(attacker), roller.check(defender))


def head_on_chance(view: SocsBattle, ship: SocsShip, foe: SocsShip) -> float | None:
    """The chance to gain on a foe that maneuvers offensively in return. None if it cannot."""
    theirs = ManeuverOrder(maneuver="offensive", foe=ship.id)
    if not foe.armed or maneuver_problem(view, foe, theirs):
        return None
    ours = maneuver_check(view, ship, ManeuverOrder(maneuver="offensive", foe=foe.id))
    checks = (check._replace(by_margin=True) for check in (ours, maneuver_check(view, foe, theirs)))
    return odds(_outturns, *checks).get(True, 0)


def _chance_if_fought(view: SocsBattle, ship: SocsShip, foe: SocsShip) -> float | None:
    """The chance to gain on a foe that goes for this ship's tail or tries a Reversal, whichever is worse."""
    chances = [head_on_chance(view, ship, foe)]
    if not maneuver_problem(view, foe, ManeuverOrder(maneuver="reversal", foe=ship.id)):
        chances.append(
            sum(p for end, p in reversal_odds(view, foe, ship).items() if end.winner == "attacker")
        )
    return min((one for one in chances if one is not None), default=None)


def _outturns(roller: Roller, ours: Check, theirs: Check) -> bool:
    return piloting.outturns(roller.check(ours), roller.check(theirs))


def chase_odds(view: SocsBattle, ship: SocsShip, chaser: SocsShip, penalty: int) -> Mapping[str, float]:
    lead = maneuver_check(view, ship, ManeuverOrder(maneuver="follow-the-leader", modifier=penalty))
    follow = maneuver_check(view, chaser, ManeuverOrder(maneuver="chase", foe=ship.id, modifier=penalty))
    return odds(_chase, lead, follow, chaser.position)


def _chase(roller: Roller, lead: Check, follow: Check, bonus: int) -> str:
    leader, chaser = roller.check(lead), roller.check(follow)
    if leader.critical_failure:
        return "You crash"
    if chaser.critical_failure:
        return "It crashes"
    return "It stays on you" if piloting.after_chase(leader, chaser, bonus) else "It loses you"


def maneuver_options(view: SocsBattle, ship: SocsShip, foe: SocsShip | None) -> list[Option]:
    menu = _Menu(view, ship, foe)
    options = [menu.offensive(foe), menu.defensive(foe), menu.reversal(foe)] if foe else []
    options += [menu.totally_defensive(), menu.option("straight")]
    if ship.quarry:
        options.append(menu.option("break off"))
    if ship.rank < 3 and any(field.hazardous for field in view.fields.values()):
        options.append(menu.follow_the_leader())
    if foe and view.settings.hugging and may_borrow(ship, foe) and ship.can_maneuver:
        options.append(menu.hug(foe))
    return [*options, menu.more()]


class _Menu:
    def __init__(self, view: SocsBattle, ship: SocsShip, foe: SocsShip | None) -> None:
        self.view, self.ship, self.foe = view, ship, foe
        self.draft = view.maneuver_order(ship.id)

    def option(self, maneuver: Maneuver, foe: SocsShip | None = None, **fields: object) -> Option:
        view, ship, draft = self.view, self.ship, self.draft
        order = ManeuverOrder(
            maneuver=maneuver, foe=foe.id if foe else None, to=draft.to, plotted=draft.plotted, hug=draft.hug
        ).but(**fields)
        chosen = order == draft.but(by_hand=False)
        order = order if chosen else piloting.closing_in(view, ship, order)
        rule, help = _HELP[maneuver]
        problem = maneuver_problem(view, ship, order)
        check = maneuver_check(view, ship, order) if maneuver in piloting.ROLLED and not problem else None
        return Option(
            f"{maneuver} {order.weapon or ''} {order.modifier} {order.text}",
            describe_maneuver(view, order),
            order,
            rule,
            help,
            chosen=chosen,
            illegal=problem,
            warning=None if problem else self._cost(order),
            chance=chance(check) if check else None,
            checks=[check] if check else (),
        )

    def hug(self, foe: SocsShip) -> Option:
        view, ship = self.view, self.ship
        order = piloting.run_at(view, ship, self.draft, foe)
        near = beside(view, order.to or ship.at, foe.but(came_from=None))
        turrets = [weapon.mount != "fixed" and foe.works(weapon.name) for weapon in foe.weapons]
        problem = None if near else f"{foe.name}’s hull is beyond its move."
        return borrowed_hug_option(self.draft, foe, turrets, order, problem)

    def offensive(self, foe: SocsShip) -> Option:
        bonus = self.ship.position_on(foe.id)
        option = _with_results(
            self.option("offensive", foe), lambda o: f"Position +{piloting.after_offense(o, bonus)}"
        )
        reach = "" if self.view.in_short_range(self.ship, foe) else "you end within short range, and "
        contested = None if option.illegal else _chance_if_fought(self.view, self.ship, foe)
        return option._replace(
            assuming=f"{reach}{foe.name} does nothing about it",
            effect="" if contested is None else f"As low as {percent(contested)} if it fights back",
        )

    def defensive(self, foe: SocsShip) -> Option:
        def against(bonus: int, weapon: str | None) -> Option:
            option = self.option("defensive", foe, weapon=weapon)
            option = _with_results(option, lambda o: f"Its bonus is +{piloting.after_defense(o, bonus)}")
            idle = None if bonus or option.illegal else "It has no bonus on you yet."
            return option._replace(assuming=f"{foe.name} gains nothing first", warning=option.warning or idle)

        position = against(foe.position_on(self.ship.id), None)
        guns = [against(w.sustained, w.name) for w in foe.weapons if w.sustained_on(self.ship.id)]
        return group(f"Shake {foe.name}…", [position, *guns]) if guns else position

    def reversal(self, foe: SocsShip) -> Option:
        option = self.option("reversal", foe)
        if option.illegal:
            return option
        results: dict[str, float] = defaultdict(float)
        words = {"defender": "It loses you", "attacker": "It gains on you", "nobody": "A tie"}
        twists = {
            "collision": "You collide",
            "trade places": "You trade places",
            "sure hit": "It cannot miss",
        }
        for result, p in reversal_odds(self.view, self.ship, foe).items():
            results[twists.get(result.twist) or words[result.winner]] += p
        attack = ManeuverOrder(maneuver="offensive", foe=self.ship.id)
        idle = "It cannot come at you this turn." if maneuver_problem(self.view, foe, attack) else None
        return option._replace(
            warning=option.warning or idle,
            chance=results["It loses you"] + results["You trade places"],
            odds=sorted(results.items(), key=lambda item: -item[1]),
            checks=_reversal_checks(self.view, self.ship, foe)[::-1],
            assuming=f"{foe.name} maneuvers offensively against you",
        )

    def totally_defensive(self) -> Option:
        words = {
            "critical success": "All bonuses on you end",
            "success": "Each falls by 1",
            "failure": "No change",
            "critical failure": "Each doubles",
        }
        return _with_results(self.option("totally defensive"), words.__getitem__)

    def follow_the_leader(self) -> Option:
        chasers = sorted(self.view.on_tail_of(self.ship), key=lambda chaser: -chaser.position)
        variants = []
        for penalty in range(0, self.view.settings.worst_leader_penalty - 1, -1):
            option = self.option("follow-the-leader", modifier=penalty)
            if not option.illegal:
                results = chase_odds(self.view, self.ship, chasers[0], penalty)
                option = option._replace(
                    label=str(penalty).replace("-", "−"),
                    minor=True,
                    risk=results["You crash"],
                    chance=results.get("It loses you", 0) + results["It crashes"],
                    odds=sorted(results.items(), key=lambda item: -item[1]),
                    assuming=f"{chasers[0].name} follows you in",
                )
            variants.append(option)
        lose = f"to lose {chasers[0].name}" if chasers else ""
        caption = f"Penalty: the chance {lose}, and to crash. If you fail, chasers that succeed gain 1."
        return group("Follow-the-Leader…", variants)._replace(caption=caption)

    def more(self) -> Option:
        kept = [
            self.option("custom", self.foe, text=name, modifier=custom.modifier)._replace(
                label=f"“{name}”, used {custom.uses}×"
            )
            for name, custom in self.view.customs.items()
        ]
        custom = self._blank("custom", Figure("Name", "text", "text"), Figure("Modifier", "modifier"))
        unorthodox = self._blank("unorthodox", Figure("What do you do?", "text", "text"))
        variants = [unorthodox, custom, *kept, self.option("withdraw"), self.option("surrender")]
        more = group("Something else…", variants)
        return more._replace(
            chance=None,
            odds=(),
            checks=(),
            help="Unorthodox and custom maneuvers, withdrawing and surrender.",
        )

    def _blank(self, maneuver: Maneuver, *blanks: Figure) -> Option:
        option = self.option(maneuver, self.foe, text="…")
        chosen = self.draft.maneuver == maneuver
        order = option.order.but(
            text=self.draft.text if chosen else "", modifier=self.draft.modifier if chosen else 0
        )
        return option._replace(label=f"{NAMES[maneuver]}…", order=order, blanks=blanks, chosen=chosen)

    def _cost(self, order: ManeuverOrder) -> str | None:
        ship = self.ship
        aiming = [weapon for weapon in ship.weapons if weapon.sustained]
        if order.maneuver == "offensive":
            aiming = [weapon for weapon in aiming if ship.gunner(weapon) is not ship.pilot]
        elif order.maneuver not in ("defensive", "totally defensive", "reversal"):
            return None
        if aiming:
            gunner = ship.gunner(aiming[0])
            who = gunner.name if gunner.named else f"the {aiming[0].name}"
            others = f", and {len(aiming) - 1} more" if len(aiming) > 1 else ""
            return f"Costs {who} Sustained Fire +{aiming[0].sustained}{others}."
        if (
            ship.position
            and order.maneuver != "reversal"
            and (order.maneuver != "offensive" or order.foe != ship.quarry)
        ):
            return f"Gives up Position +{ship.position}."
        return None


def _with_results(option: Option, word: Callable[[Outcome], str]) -> Option:
    results: dict[str, float] = defaultdict(float)
    for check in option.checks:
        chances = outcomes(check)
        for outcome in (one for one in OUTCOMES if one in chances):
            results[word(outcome)] += chances[outcome]
    return option._replace(odds=list(results.items()))
