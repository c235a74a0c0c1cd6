// A quiz's options: circles to choose one, squares to choose several.

#let choices(mark: circle(radius: 3.6pt, stroke: 0.6pt + ink), ..options) = grid(
  columns: (auto, auto, 1fr),
  column-gutter: 0.55em,
  row-gutter: 0.85em,
  ..options.pos().enumerate().map(((at, option)) => (mark, numbering("a)", at + 1), option)).flatten(),
)

#let several-choices(instruction, ..options) = {
  block(sticky: true, emph(instruction))
  choices(mark: square(size: 7.2pt, stroke: 0.6pt + ink), ..options)
}
