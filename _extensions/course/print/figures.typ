// Figures, tables, formulas and code.

#let picture(address, alt, width) = layout(room => {
  let drawn(..size) = image(info.pictures.at(address), alt: alt, ..size)
  let width = calc.min(room.width, if type(width) == ratio { width * room.width } else { width.to-absolute() })
  if measure(drawn(width: width)).height > 19cm { drawn(height: 19cm) } else { drawn(width: width) }
})

#let caption(body) = {
  set par(justify: false, leading: 0.55em)
  set text(font: sans-fonts, size: 9.3pt, hyphenate: false)
  body
}
#let caption-label(body) = text(weight: "semibold", fill: accent-ink, body)

#let captioned(kind, lines, body, words) = block(above: 1.4em, below: 1.5em, width: 100%, breakable: lines > 26, {
  if kind == "fig" {
    with-next(align(center, body))
    block(above: 0.8em, caption(words))
  } else {
    block(below: 0.8em, sticky: true, caption(words))
    body
  }
})

// A figure stays where it was written if it fits there. If not, it heads the next page and the text
// fills the gap. Typst's first pass floats them all, which tells the later ones which of them fit.
#let drift(name, may-be-too-tall, body) = {
  let mark(end) = place[#metadata(none)#label(end + ":" + name)]
  let page-of(end) = query(label(end + ":" + name)).map(found => found.location().page())
  let whole = block(above: 1.4em, below: 1.5em, width: 100%, breakable: false, { mark("to"); body })
  mark("from")
  context if may-be-too-tall and measure(body, width: page.width - 2 * side-margin).height > 0.7 * page.height {
    body
  } else if page-of("to") != () and page-of("to") == page-of("from") {
    whole
  } else {
    // Never above its chapter's title.
    let is-opening = query(selector(<chapter>).before(here())).last().location().page() == here().page()
    place(if is-opening and page-of("to") != (here().page() + 1,) { bottom } else { top }, float: true, clearance: 1.8em, align(left, whole))
  }
}

#let ruled-table(size, padding, lines, has-head, body) = block(width: 100%, spacing: 1.3em, breakable: lines >= few-lines, {
  set text(font: sans-fonts, size: size, hyphenate: false, number-width: "tabular")
  set par(justify: false, leading: 0.5em)
  set table(stroke: (_, y) => (top: if y == 0 { 0.7pt + ink }, bottom: 0.3pt + rule), inset: (x: padding, y: 4.8pt))
  set table.hline(stroke: 0.5pt + ink)
  set table.cell(breakable: false) if lines < 45
  show table.cell.where(y: 0): set text(weight: "semibold") if has-head
  show figure: set block(breakable: true)
  show raw: set text(size: size * 0.88)
  breakable(32, body)
})

// A formula wider than the line shrinks a little; beyond that, it breaks at its signs if it can.
#let fitted(body, width) = {
  let share(part) = calc.min(1, width / calc.max(measure(part).width, 1pt))
  let terms = if body.func() == math.equation { body.body.at("children", default: ()) } else { () }
  if share(body) > 0.8 or terms == () or linebreak in terms.map(term => term.func()) {
    set text(size: share(body) * 1em)
    body
  } else {
    set text(size: calc.min(..terms.map(term => share($ #term $))) * 1em, top-edge: "bounds", bottom-edge: "bounds")
    set par(justify: false)
    math.equation(math.display(body.body))
  }
}

#let formula(number, anchor, body) = block(width: 100%, spacing: 1.2em, breakable: false, layout(room => {
  let margin = if number == "" { 0pt } else { 36pt }
  anchor
  grid(
    columns: (margin, 1fr, margin),
    align: (left, center + horizon, right + horizon),
    [], fitted(body, room.width - 2 * margin), if number != "" [(#number)],
  )
}))

// In a sentence. What stands between large brackets cannot break, so it may need a line to itself.
#let long-formula(body) = context if measure(body).width > 400pt { formula("", none, body) } else { body }

#let listing(is-code, lines, body) = block(
  width: 100%,
  breakable: lines >= few-lines,
  inset: (x: 9pt, y: if is-code { 8pt } else { 3pt }),
  fill: if is-code { wash },
  stroke: if not is-code { (left: 0.6pt + rule) },
  body,
)
