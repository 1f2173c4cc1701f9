"""Our side of matplotlib, against the real library."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

START = "from harness import figures\nfigures.choose_backend()\n"


@pytest.fixture
def shown(evaluate):
    def run(program):
        found = evaluate(f"{START}import matplotlib.pyplot as plt\n{program}", "figures.pictures()")
        assert all(picture["format"] == "png" for picture in found)
        return [Image.open(BytesIO(b64decode(picture["data"]))) for picture in found]

    return run


def colors(image):
    return {color[:3] for _, color in image.getcolors(1 << 24)} & {(255, 0, 0), (0, 0, 255)}


def test_each_show_gives_a_picture_and_so_does_a_figure_left_open(shown):
    images = shown("plt.bar(1, 1, color='red'); plt.show(); plt.bar(1, 1, color='blue')")
    assert [colors(image) for image in images] == [{(255, 0, 0)}, {(0, 0, 255)}]


def test_an_animation_gives_its_last_frame_once(shown):
    program = "for color in 'red', 'blue': plt.clf(); plt.bar(1, 1, color=color); plt.pause(0.001)"
    assert [colors(image) for image in shown(program + "\nplt.gcf().show()")] == [{(0, 0, 255)}]


def test_a_closed_figure_is_not_shown(shown):
    assert shown("plt.plot([1]); plt.savefig('a.png'); plt.close()") == []


def test_a_program_that_chooses_agg_still_shows_its_figure(shown):
    assert len(shown("plt.switch_backend('Agg'); plt.plot([1])")) == 1


def test_figures_are_bounded_in_size_and_number(shown):
    images = shown("plt.figure(figsize=(400, 100))\nfor _ in range(30): plt.show(); plt.figure()")
    assert (len(images), images[0].size) == (20, (2000, 500))


def test_a_program_without_pictures_loads_neither_library(evaluate):
    loaded = "[figures.pictures(), list({'turtle', 'matplotlib'} & sys.modules.keys())]"
    assert evaluate(START + "import sys", loaded) == [[], []]
