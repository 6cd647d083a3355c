from tests.ui.driver import duel


def test_a_briefing_keeps_the_line_breaks_that_were_meant(gm, words):
    wrapped = "The convoy must get through the gate before the third"
    gm.begin(duel(briefing=f"Orders:\n1. Hold.\n2. Run.\n\n{wrapped}\nturn.\n"))
    gm.click("Menu")
    gm.click("Briefing")
    lines = [line for line, _ in words]
    start = lines.index("Orders:")
    assert lines[start : start + 5] == ["Orders:", "1. Hold.", "2. Run.", "", f"{wrapped} turn."]
