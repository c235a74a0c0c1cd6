"""Three variables and the plane of their first two components, as a Plotly figure."""

import html
import json
from importlib.metadata import version
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from pyfigs.analysis.decomposition import PCA, pca, standardise
from pyfigs.figures import canvas
from pyfigs.labs.lab import Lab, new_lab
from pyfigs.labs.parts import aligned, grouping, require_columns, rounded, themed
from pyfigs.numbers import degrees, integer, percent
from pyfigs.words import name

STEEPEST = 89
# Plotly has no triangles in 3D.
_SYMBOLS = {"o": "circle", "s": "square", "v": "diamond", "^": "diamond", "P": "cross", "X": "x"}
_INKS = {"light": (canvas.INK, canvas.FAINT), "dark": (canvas.GRID, canvas.MUTED)}
# In Plotly's units, and in standard deviations.
_DIAGONAL = 2.0
_ARM = 2.2


def plane(frame: pd.DataFrame, groups: pd.Series) -> Lab:
    require_columns(frame, 3, 3)
    fit = pca(frame)
    looks = grouping(aligned(groups, frame.index, "groups"))
    _, second, normal = fit.loadings.to_numpy().T
    return new_lab(
        "plane",
        {
            "groups": [
                {**group, "marker": "D" if group["marker"] in "v^" else group["marker"]}
                for group in looks["groups"]
            ],
            "figures": {theme: _figure(fit, standardise(frame), looks, theme) for theme in _INKS},
            "views": {"start": [-102, 22], "face": _view(normal), "edge": _view(second)},
            # A new Plotly then makes new data, and the build copies its script again.
            "version": version("plotly"),
            "steepest": STEEPEST,
            "turns": [degrees(turn, 0) for turn in range(360)],
            "tilts": [degrees(tilt, 0) for tilt in range(-STEEPEST, STEEPEST + 1)],
        },
        library="plotly",
        values={"kept": percent(fit.pve.iloc[:2].sum()), "lost": percent(fit.pve.iloc[2])},
    )


def _view(direction: np.ndarray) -> Any:
    """The turn and tilt, in degrees, from which one looks down along this direction."""
    x, y, z = direction * np.copysign(1, direction[2])
    return rounded(np.degrees([np.arctan2(y, x), np.arcsin(z)]), 0)


def _figure(fit: PCA, points: pd.DataFrame, looks: dict[str, Any], theme: str) -> Any:
    import plotly.graph_objects as go

    ink, faint = _INKS[theme]
    main, highlight = themed(canvas.ACCENT)[theme], themed(canvas.HIGHLIGHT)[theme]
    values, scores, axes = points.to_numpy(), fit.scores.to_numpy(), fit.loadings.to_numpy().T
    tips = axes * np.array([[2], [1], [1]]) * _ARM
    limits = np.sort(np.vstack([values, tips]), axis=0)[[0, -1]] + [[-0.3], [0.3]]
    corners = _section(limits, axes)
    fan = range(1, len(corners) - 1)
    triangles = {"i": [0] * len(fan), "j": list(fan), "k": [corner + 1 for corner in fan]}

    def lines(starts: np.ndarray, ends: np.ndarray, colour: str, width: float) -> Any:
        strokes = np.stack([starts, ends], axis=1).round(3).tolist()
        x, y, z = zip(*(point for stroke in strokes for point in (*stroke, [None] * 3)))  # noqa: B905
        return go.Scatter3d(x=x, y=y, z=z, mode="lines", line={"color": colour, "width": width})

    traces = [
        go.Mesh3d(**_xyz(corners), **triangles, color=main, opacity=0.16),
        lines(corners, np.roll(corners, 1, axis=0), main, 2),
        lines(values, scores[:, :2] @ axes[:2], highlight, 1.5),
        lines(np.zeros((3, 3)), tips, ink, 4),
    ]
    for place, group in enumerate(looks["groups"]):
        symbol = _SYMBOLS.get(group["marker"], "diamond")
        marker = {
            "color": group["colour"][theme],
            "symbol": symbol,
            "size": 2.6 if symbol == "diamond" else 3.4,
        }
        rows = values[np.array(looks["membership"]) == place]
        traces.append(go.Scatter3d(**_xyz(rows), mode="markers", marker=marker))
    scene = _scene(limits, points.columns, faint)
    scene["annotations"] = [
        {**_xyz(tip), "text": f"<b>{name(component)}</b>", "showarrow": False, "yshift": 10}
        for tip, component in zip(tips, fit.loadings.columns, strict=True)
    ]
    layout = go.Layout(
        scene=scene,
        template={},
        showlegend=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        paper_bgcolor="rgba(0,0,0,0)",
        font={"color": ink, "size": 12},
    )
    return json.loads(go.Figure(traces, layout).to_json())


def _section(limits: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """The corners, in order, of the polygon in which the plane cuts the box."""
    crossings = []
    for start, end in combinations(np.array(list(product(*limits.T))), 2):
        before, after = start @ axes[2], end @ axes[2]
        if np.count_nonzero(start - end) == 1 and before * after < 0:
            crossings.append(start + (end - start) * before / (before - after))
    return np.array(sorted(crossings, key=lambda p: np.arctan2(p @ axes[1], p @ axes[0])))


def _xyz(points: np.ndarray) -> dict[str, Any]:
    return dict(zip("xyz", rounded(points.T), strict=True))


def _scene(limits: np.ndarray, columns: pd.Index, faint: str) -> dict[str, Any]:
    """Equal units and no perspective, so that right angles look right and the plane can vanish."""
    low, high = limits
    scene: dict[str, Any] = {
        "aspectmode": "manual",
        "aspectratio": _xyz(_DIAGONAL * (high - low) / np.linalg.norm(high - low)),
        "camera": {"projection": {"type": "orthographic"}},
        "hovermode": False,
    }
    for direction, column, start, end in zip("xyz", columns, low, high, strict=True):
        ticks = [tick for tick in range(-20, 21, 2) if start <= tick <= end]
        scene[f"{direction}axis"] = {
            "title": {"text": _plotly_text(name(column)), "font": {"size": 13}},
            "range": rounded([start - 0.01, end + 0.01]),
            "tickvals": ticks,
            "ticktext": [str(integer(tick)) for tick in ticks],
            "gridcolor": faint,
            "zeroline": False,
        }
    return scene


def _plotly_text(text: str) -> str:
    """Plotly reads a few HTML tags and entities in its texts."""
    return "<br>".join(html.escape(text, quote=False).splitlines())
