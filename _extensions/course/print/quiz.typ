// A quiz's options.

#let choices(..options) = grid(
  columns: (auto, auto, 1fr),
  column-gutter: 0.55em,
  row-gutter: 0.85em,
  ..options.pos().enumerate().map(((at, option)) => (
    circle(radius: 3.6pt, stroke: 0.6pt + ink), numbering("a)", at + 1), option,
  )).flatten(),
)
