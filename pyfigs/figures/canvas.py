"""What all figures share: size, type, palette, localised ticks and how they are shown."""

import base64
import io
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import font_source_sans_pro
import matplotlib as mpl
from cycler import cycler
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, ScalarFormatter
from PIL import Image

from pyfigs.numbers import number

# Inches. On paper this is the figure's real size; a phone shows it at about 60%.
WIDTH = 5.6
# Up to this height, a slide shows the whole figure with its 10-point labels at 24 pixels.
TALLEST = 3.8

INK = "#1f2933"
MUTED = "#5b6770"
FAINT = "#c9d0d6"
GRID = "#e9ecef"
ACCENT = "#1f5f8b"
HIGHLIGHT = "#a23b72"


@dataclass(frozen=True)
class GroupStyle:
    colour: str
    marker: str


# An outcome keeps its own style everywhere, and no other group takes one. Markers are too small
# to tell a crowd apart, so each set opens with a dark, a middle and a light colour, for printers.
OUTCOME_STYLES = {
    "Dropout": GroupStyle("#992e00", "v"),
    "Enrolled": GroupStyle("#eec12f", "s"),
    "Graduate": GroupStyle("#3f97d9", "o"),
}
OTHER_STYLES = (
    GroupStyle("#2f9684", "o"),
    GroupStyle("#332288", "^"),
    GroupStyle("#eba3c8", "s"),
    GroupStyle("#777711", "D"),
    GroupStyle("#6fbde6", "P"),
    GroupStyle("#882255", "X"),
    GroupStyle("#888888", "v"),
    GroupStyle("#117733", "*"),
)


def group_styles(groups: Iterable[object]) -> dict[object, GroupStyle]:
    """A style for each distinct group, in sorted order."""
    distinct = sorted(set(groups), key=str)
    return {
        group: OUTCOME_STYLES.get(str(group), OTHER_STYLES[position % len(OTHER_STYLES)])
        for position, group in enumerate(distinct)
    }


class LocalTicks(Formatter):
    """Tick labels through the book's formatter, with as many decimals as the ticks need."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        ticks = [x, *self.axis.get_majorticklocs()] if isinstance(self.axis, Axis) else [x]
        return self.format_ticks(ticks)[0]

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        ticks = [float(value) for value in values]
        digits = next((d for d in range(6) if all(abs(round(t, d) - t) < 1e-9 for t in ticks)), 2)
        return [number(tick, digits) for tick in ticks]


# Not the small ones, such as a colour bar, which would show bands.
_EMBEDDED_PNG = re.compile(r'(?<=href="data:image/png;base64,)[^"]{5000,}')


def _with_palette(png: re.Match[str]) -> str:
    """A crowd of points is embedded as pixels, which weigh a third as much in 256 colours."""
    smaller = io.BytesIO()
    with Image.open(io.BytesIO(base64.b64decode(png[0]))) as image:
        image.quantize(method=Image.Quantize.FASTOCTREE).save(smaller, "PNG")
    return base64.b64encode(smaller.getvalue()).decode()


class BookFigure(Figure):
    """Shows itself as SVG, the same bytes each time, with its ticks in the current language."""

    def svg(self) -> str:
        self.localise_ticks()
        text = io.StringIO()
        self.savefig(text, format="svg", dpi=200, metadata={"Date": None, "Creator": None})
        return _EMBEDDED_PNG.sub(_with_palette, text.getvalue())

    def localise_ticks(self) -> None:
        for axes in self.findobj(Axes):
            for direction in "xyz":
                axis = getattr(axes, f"{direction}axis", None)
                if axis and isinstance(axis.get_major_formatter(), ScalarFormatter):
                    axis.set_major_formatter(LocalTicks())

    def _ipython_display_(self) -> None:
        # Taking over the display keeps Jupyter from drawing a second, PNG copy.
        from IPython.display import publish_display_data

        publish_display_data({"image/svg+xml": self.svg()})  # type: ignore[no-untyped-call]


def new_figure(height: float = 3.4, width: float = WIDTH) -> BookFigure:
    """An empty figure in the book's style; add axes with `.subplots()`."""
    mpl.rcParams.update(_STYLE)
    return BookFigure(figsize=(width, height), layout="constrained")


# The fallback font has no semibold, and says so each time.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)

for _face in ("Regular", "It", "Semibold", "Bold"):
    _files = Path(font_source_sans_pro.__file__).parent / "files"
    font_manager.fontManager.addfont(_files / f"SourceSansPro-{_face}.ttf")

_STYLE = mpl.RcParams(
    {
        "font.family": ["Source Sans Pro", "DejaVu Sans"],
        "font.size": 10.5,
        "text.color": INK,
        # Column names are text, even with two dollar signs in them. Write λ₁, not $\lambda_1$.
        "text.parse_math": False,
        "axes.edgecolor": MUTED,
        "axes.labelcolor": INK,
        "axes.linewidth": 0.7,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.titlesize": 11,
        "axes.titleweight": "semibold",
        "axes.titlelocation": "left",
        "axes.prop_cycle": cycler(color=[ACCENT, HIGHLIGHT, MUTED]),
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "xtick.labelcolor": INK,
        "ytick.labelcolor": INK,
        "xtick.labelsize": 10,
        "ytick.labelsize": 10,
        "grid.color": GRID,
        "legend.frameon": False,
        "legend.fontsize": 10,
        "figure.facecolor": "white",
        "axes.facecolor": "white",
        "svg.fonttype": "path",
        "svg.hashsalt": "pyfigs",
    }
)
