"""Measures the labels of a matplotlib drawing, and enlarges them if a slide would show them small.

It works on the finished SVG, so that no cell has to run again.
"""

import re
from collections.abc import Iterator
from itertools import combinations
from math import cos, radians, sin
from typing import NamedTuple

from lxml import etree

# In a slide's own pixels, each of which is two at 720p: see web/slides/styles/frame.css.
_READABLE = 12
_ROOM = 488, 330
"""What a picture has in the narrow shape and in the wide one alike."""
_FACTORS = [1 + step / 50 for step in range(1, 51)]
_PIXELS_PER_POINT = 4 / 3
# Glyphs are drawn at a size of 100. These are about how far one reaches from its origin.
_GLYPH_SIZE, _ADVANCE, _ASCENT, _DESCENT = 100, 60, 76, 10
_NUMBER = r"-?\d+\.?\d*(?:e-?\d+)?"
_LINE = re.compile(
    rf"translate\(({_NUMBER}) ({_NUMBER})\)(?: rotate\(({_NUMBER})\))? scale\(({_NUMBER}) -"
)
_OFFSET = re.compile(rf"translate\(({_NUMBER})")


class Drawing(NamedTuple):
    width: float
    height: float
    lettering: float
    """The size of its smallest label. All three are in CSS pixels."""
    redrawn: bytes
    """Empty if it is shown as it is."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class _Label(NamedTuple):
    """A text, or a whole legend."""

    group: etree._Element
    box: Box
    anchor: tuple[float, float]
    """What stays in place as it grows."""

    def grown(self, factor: float) -> Box:
        sides = zip(self.box, self.anchor * 2, strict=True)
        return Box(*(fixed + factor * (side - fixed) for side, fixed in sides))


def for_projector(content: bytes) -> Drawing | None:
    """Nothing, for a drawing that has no labels of matplotlib's."""
    svg = etree.fromstring(content, etree.XMLParser(huge_tree=True))
    sizes = [size for text in _named(svg, "text") for size, _ in _lines(text)]
    if not sizes or not (view := _numbers(svg.get("viewBox", ""))):
        return None
    frame = Box(view[0], view[1], view[0] + view[2], view[1] + view[3])
    as_it_is = _drawing(frame, min(sizes))
    if _is_readable(as_it_is):
        return as_it_is
    labels = list(_labels(svg))
    for factor in _FACTORS:
        whole = _around([frame, *(label.grown(factor) for label in labels)])
        if _is_readable(enlarged := _drawing(whole, factor * min(sizes))):
            if _would_collide(svg, labels, factor):
                break
            return enlarged._replace(redrawn=_redrawn(svg, labels, factor, whole))
    return as_it_is


def _drawing(frame: Box, size: float) -> Drawing:
    points = frame.right - frame.left, frame.bottom - frame.top, size
    width, height, lettering = (each * _PIXELS_PER_POINT for each in points)
    return Drawing(width, height, lettering, b"")


def _is_readable(drawing: Drawing) -> bool:
    scale = min(_ROOM[0] / drawing.width, _ROOM[1] / drawing.height)
    return scale * drawing.lettering >= _READABLE


def _named(parent: etree._Element, kind: str) -> list[etree._Element]:
    return [group for group in parent.iter("{*}g") if group.get("id", "").startswith(f"{kind}_")]


def _numbers(text: str) -> list[float]:
    return [float(each) for each in re.findall(_NUMBER, text)]


def _around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _lines(text: etree._Element) -> Iterator[tuple[float, Box]]:
    """The size and the extent of each."""
    for line in text.iter("{*}g"):
        glyphs = line.findall("{*}use")
        if not glyphs or not (found := _LINE.match(line.get("transform", ""))):
            continue
        x, y, angle, scale = (float(each or 0) for each in found.groups())
        offset = _OFFSET.match(glyphs[-1].get("transform", ""))
        length = float(offset[1] if offset else glyphs[-1].get("x", 0)) + _ADVANCE
        across, down = scale * cos(radians(angle)), scale * sin(radians(angle))
        corners = [
            (x + along * across + up * down, y + along * down - up * across)
            for along in (0, length)
            for up in (-_DESCENT, _ASCENT)
        ]
        yield scale * _GLYPH_SIZE, _around([Box(*corner, *corner) for corner in corners])


def _ground(group: etree._Element) -> Box | None:
    """Of axes or a legend: the patch that is drawn first."""
    first = next(iter(group), None)
    if first is None or not first.get("id", "").startswith("patch_"):
        return None
    path = _numbers("".join(each.get("d", "") for each in first))
    xs, ys = path[::2], path[1::2]
    return Box(min(xs), min(ys), max(xs), max(ys)) if ys else None


def _labels(svg: etree._Element) -> Iterator[_Label]:
    legends = _named(svg, "legend")
    grounds = {axes: _ground(axes) for axes in _named(svg, "axes")}
    for group in (*legends, *_named(svg, "text")):
        above = list(group.iterancestors())
        boxes = [box for _, box in _lines(group)]
        if boxes and not any(each in legends for each in above):
            box = (
                _around([*boxes, _ground(group) or boxes[0]])
                if group in legends
                else _around(boxes)
            )
            axes = next((grounds[each] for each in above if each in grounds), None) or box
            x = _anchor(box.left, box.right, axes.left, axes.right, group in legends)
            y = _anchor(box.top, box.bottom, axes.top, axes.bottom, group in legends)
            yield _Label(group, box, (x, y))


def _anchor(start: float, end: float, low: float, high: float, is_legend: bool) -> float:
    """A label outside its axes grows away from them, and a legend inside them stays inside."""
    slack = (high - low) - (end - start)
    share = min(max((start - low) / slack, 0), 1) if is_legend and slack > 0 else 0.5
    return min(max(start + share * (end - start), low), high)


def _would_collide(svg: etree._Element, labels: list[_Label], factor: float) -> bool:
    """With another label, or with another panel."""
    panels = [(box, box) for axes in _named(svg, "axes") if (box := _ground(axes))]
    boxes = [(label.box, label.grown(factor)) for label in labels]
    return any(
        grown.meets(other_grown) and not box.meets(other)
        for (box, grown), (other, other_grown) in combinations(boxes + panels, 2)
    )


def _redrawn(svg: etree._Element, labels: list[_Label], factor: float, whole: Box) -> bytes:
    for label in labels:
        x, y = (fixed * (1 - factor) for fixed in label.anchor)
        label.group.set("transform", f"translate({x:.2f} {y:.2f}) scale({factor:.2f})")
    width, height = whole.right - whole.left, whole.bottom - whole.top
    svg.set("viewBox", f"{whole.left:.2f} {whole.top:.2f} {width:.2f} {height:.2f}")
    svg.attrib.update({"width": f"{width:.2f}pt", "height": f"{height:.2f}pt"})
    return etree.tostring(svg)
