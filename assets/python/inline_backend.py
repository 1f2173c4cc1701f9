"""A matplotlib backend whose `show()` keeps each figure as a PNG for the page."""

from io import BytesIO

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

MAX_FIGURES = 20
MAX_SIDE_PIXELS = 2000

_shown: list[bytes] = []


def _png(figure: Figure) -> bytes:
    buffer = BytesIO()
    dpi = min(figure.dpi, MAX_SIDE_PIXELS / max(figure.get_size_inches()))
    figure.savefig(buffer, format="png", dpi=dpi)
    return buffer.getvalue()


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        """`figure.show()` leaves the figure open, so it appears when the run ends."""

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        """Closes the figures, as closing their windows would, unless told not to block."""
        if block is False:
            return
        managers = sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num)
        _shown.extend(_png(each.canvas.figure) for each in managers[: MAX_FIGURES - len(_shown)])
        Gcf.destroy_all()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def pngs() -> list[bytes]:
    """The figures that were shown, then those still open."""
    FigureManager.pyplot_show()
    return _shown
