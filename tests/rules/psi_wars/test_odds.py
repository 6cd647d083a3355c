"""The odds on the options, against sums worked out from the rules."""

from itertools import product

import pytest

from tests.rules.psi_wars.duels import (
    CORVETTE,
    HIT,
    STOP,
    Duel,
    ace,
    bandit,
    gun,
    missile,
    move,
    shot,
    stunt,
)
from tests.tables import WAYS

P = {total: ways / 216 for total, ways in WAYS.items()}


def succeeds(total, target):
    return total <= 4 or total <= min(target, 16)


def critical(total, target):
    return total <= 4 or (total <= 6 and target >= total + 10)


def chance(target):
    return sum(p for total, p in P.items() if succeeds(total, target))


def wreck_chance(target, sr):
    def wrecks(total):
        return total == 18 or (total == 17 and target <= 15) or total - target > min(sr, 9)

    return sum(p for total, p in P.items() if not succeeds(total, target) and wrecks(total))


@pytest.mark.parametrize("penalty", range(-10, 0))
@pytest.mark.parametrize("lucky", [False, True])
def test_the_stunt_chart_gives_each_penaltys_chance_to_win_and_to_wipe_out(penalty, lucky):
    """psi.stunt, psi.wipeout, psi.lucky-break"""
    play = Duel(ace(piloting=14, handling=3, lucky_break={"roll": 11}), bandit(handling=-1))
    option = play.draft("Ace", move()).option("Ace", "Bandit", f"stunt {penalty} {lucky}")
    seized = chance(11) * lucky
    cases = [(seized, 21 + penalty), (1 - seized, 17 + penalty)]
    made = sum(p * chance(target) for p, target in cases)
    matched = chance(11 + penalty) if 11 + penalty >= 3 else 0
    assert (option.chance, option.risk) == pytest.approx((made * (1 - matched), 1 - made))
    assert dict(option.odds)["A wreck"] == pytest.approx(sum(p * wreck_chance(t, 3) for p, t in cases))


def hit_counts(target, shots, recoil, defenses, wild):
    counts = dict.fromkeys(range(shots + 1), 0.0)
    for total, *rolls in product(P, repeat=1 + len(defenses)):
        p, hits = P[total], min(shots, 1 + max(target - total, 0) // recoil)
        if not succeeds(total, target) or (wild and total > 9):
            hits = 0
        for roll, defense in zip(rolls, defenses, strict=True):
            p *= P[roll]
            if succeeds(roll, defense) and not critical(total, target):
                hits = 0 if critical(roll, defense) else max(hits - 1 - max(defense - roll, 0), 0)
        counts[hits] += p
    return counts


@pytest.mark.parametrize(
    ("weapon", "order", "target", "defenses"),
    [
        (gun(), move(), 16, [8]),
        (gun(rof=12, recoil=2), move(), 18, [8]),
        (gun(rof=4), stunt(), 12, [8]),
        (missile(rof=3), STOP, 16, [9, 8]),
    ],
)
def test_an_attacks_odds_take_in_the_burst_and_every_defense(weapon, order, target, defenses):
    """psi.attack, psi.wild-attack, psi.missile, psi.dodge, psi.ecm-dodge"""
    play = Duel(ace(weapon, gunner=16), bandit(handling=2, ecm=-3, **CORVETTE)).go("Ace", order)
    play = play.roll(Ace=HIT, Bandit=HIT) if play.asks else play
    option = play.draft("Ace", shot()).option("Ace", "Bandit", "weapon Gun")
    counts = hit_counts(target, weapon.get("rof", 1), weapon.get("recoil", 1), defenses, order == stunt())
    assert (option.chance, dict(option.odds)["One hit"]) == pytest.approx((1 - counts[0], counts[1]))
    assert option.effect.startswith(f"About {sum(hits * p for hits, p in counts.items()):.1f} hits")
