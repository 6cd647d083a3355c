import numpy as np
import pygame
import pytest

from game.engine.events import Beam, Explosion
from game.render import sound, text
from game.render.beams import STYLES
from game.render.cache import kept
from game.render.camera import MOST_ZOOM, Camera
from game.render.portraits import die, portrait
from tests.render.props import battle, beat


def test_zooming_keeps_the_point_under_the_cursor_even_at_the_limit():
    camera = Camera((800, 600))
    point = camera.to_plane((100, 50))
    camera.zoom_at((100, 50), 1e6)
    assert camera.zoom == MOST_ZOOM
    assert camera.to_screen(point) == pytest.approx((100, 50))


def test_a_glide_ends_with_everything_in_the_free_area():
    camera, area, points = Camera((800, 600)), pygame.Rect(500, 40, 300, 500), [(-20, 3), (15, 30)]
    camera.glide_to_fit(points, area, 5)
    assert camera.tick(5.1)
    assert not all(area.collidepoint(camera.to_screen(point)) for point in points)
    assert camera.tick(9)
    assert not camera.tick(9.1)
    assert all(area.collidepoint(camera.to_screen(point)) for point in points)


@pytest.mark.parametrize("face", text.FACES)
@pytest.mark.parametrize(
    "words", ["", "a\0b\nc", "\u200b", "\ud800", "Ηλέκτρα и Мать " * 9, "W" * 5000, "🚀"], ids=len
)
def test_any_text_fits_and_wraps(face, words):
    for line in [text.fit(words, face, 14, 90), *text.wrap(words, face, 14, 90)]:
        assert text.label(line, face, 14, "white").width <= 90
    if words.isprintable():
        assert "".join(text.wrap(words, face, 14, 90)).replace(" ", "") == words.replace(" ", "")


def test_the_display_face_gives_way_for_letters_it_lacks():
    assert text.measure("Мать", "display", 30) == text.measure("Мать", "bold", 30)
    assert text.measure("Émile", "display", 30) != text.measure("Émile", "bold", 30)


def test_text_can_be_set_after_pygame_has_been_shut_down():
    for word in ("before", "after", "again"):
        assert text.label(word, "body", 33, "white").width
        pygame.quit()


def test_a_cache_forgets_what_was_used_longest_ago():
    picture = kept(1)(lambda name: pygame.Surface((300, 300)))
    first, second = picture("a"), picture("b")
    picture("a"), picture("c")
    assert picture("a") is first
    assert picture("b") is not second


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face):
    pips = pygame.mask.from_threshold(die(face, 48), (30, 50, 90), (50, 50, 70))
    pips = pips.overlap_mask(pygame.mask.from_surface(die(face, 48)), (0, 0))
    assert len(pips.connected_components(20)) == face


def test_a_portrait_wears_its_sides_color_on_a_clear_ground():
    red, blue = (portrait("paladin", color, 64) for color in ("#ff0000", "#0000ff"))
    assert red.get_at((1, 1)).a == 0
    assert pygame.transform.average_color(red)[0] > pygame.transform.average_color(blue)[0]


VOLLEY = beat(
    battle(), Explosion(ship="a"), *(Beam(source="a", target="b", style=s) for s in [*STYLES] * 5)
).events


def test_a_volley_sounds_without_clipping():
    speaker = sound.Speaker()
    speaker.volume = 1
    for _ in range(3):
        speaker.play(VOLLEY)
    voices = [pygame.mixer.Channel(index) for index in range(pygame.mixer.get_num_channels())]
    peaks = [
        v.get_volume() * abs(pygame.sndarray.array(v.get_sound())).max() for v in voices if v.get_sound()
    ]
    pygame.mixer.quit()
    assert 8000 < sum(peaks) <= 32767
    assert all(0.2 < np.abs(sound.samples(name)).max() <= 1 for name in sound.SOUNDS)


def test_silence_needs_no_audio_device(monkeypatch):
    pygame.mixer.quit()
    muted = sound.Speaker()
    muted.muted = True
    muted.play(VOLLEY)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    sound.Speaker().play(VOLLEY)
    assert not pygame.mixer.get_init()
