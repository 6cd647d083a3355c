"""Names and tags say whose they are, and hide no ship."""

import math
from itertools import product

import pygame
import pytest

from game.engine.events import Beam, Callout
from game.engine.marks import Link, Ring
from game.render.tags import nearest_on
from game.render.text import fit, measure
from tests.render.cinema import furball
from tests.render.props import Studio, battle, beat, changed, ship

MARKS = [Link("tail", f"Tally {a}", f"Tally {b}", "+1") for a, b in ((1, 0), (2, 1), (6, 7))]
MARKS += [Ring((0, 0), 1, "Short range"), Ring((0, 1), 2, "Close", "band")]
PICKED = {"selected": frozenset({"Tally 1"}), "marks": MARKS}


def crowd(zoom, least, *beats):
    studio = Studio(furball(), *beats, size=(1100, 800), zoom=zoom)
    studio.painter.least_text = least
    studio.frame(**PICKED)
    return studio


@pytest.mark.parametrize(("zoom", "least"), list(product((30, 46, 80), (0, 24))))
def test_a_name_is_nearest_its_own_ship_or_has_a_leader_and_no_tag_covers_a_ship(zoom, least):
    state = furball()
    studio = crowd(zoom, least, beat(state, Callout(ship="Tally 1", text="Dodged")))
    studio.frame(0.5, **PICKED)
    painter = studio.painter
    centers = {id: painter.pixel_of(id) for id in state.ships}
    assert "Tally 1" in painter.names
    for id, rect in painter.names.items():
        nearest = min(centers, key=lambda other: math.dist(centers[other], nearest_on(rect, centers[other])))
        assert nearest == id or id in painter.led
    for at in centers.values():
        assert pygame.Rect(at, (0, 0)).inflate(zoom * 0.3, zoom * 0.3).collidelist(painter.words) < 0


def test_names_stay_put_through_a_volley():
    state = furball()
    shots = [Beam(source="Tally 8", target=f"Tally {n}", result="dodged") for n in (0, 2, 6, 7)]
    calls = [Callout(ship=f"Tally {n}", text="Dodged") for n in (0, 2, 6, 7)]
    studio = crowd(50, 0)
    before = {id: rect for id, rect in studio.painter.names.items() if id != "Tally 10"}
    studio.stage.play([beat(state, *shots), beat(changed(state, "Tally 10", condition="destroyed"), *calls)])
    for step in range(1, 18):
        studio.frame(step / 10, **PICKED)
        assert {id: studio.painter.names[id] for id in before} == before


def test_a_name_that_is_cut_short_keeps_its_number():
    cut = fit("Непобедимый Адмирал Флота 13", "bold", 14, 150)
    assert cut.startswith("Непоб")
    assert cut.endswith("… 13")
    assert measure(cut, "bold", 14) <= 150
    assert measure(fit("Непобедимый 1234", "bold", 14, 30), "bold", 14) <= 30


def test_a_goal_out_of_sight_has_an_arrow_on_its_side():
    studio = Studio(battle(ship("a")))
    studio.frame(marks=[Ring((40, 0), 2, "", "goal")])
    assert [rect.centerx > 590 for rect in studio.painter.words].count(True) == 1
    studio.frame(marks=[Ring((4, 0), 2, "", "goal")])
    assert len(studio.painter.words) == 1
