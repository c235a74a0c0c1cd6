// The course's own blocks.

#let horizontalrule = line(length: 100%, stroke: 0.5pt + rule)

#let aside(is-short, title, body, ..look) = block(
  width: 100%, above: 1.3em, below: 1.3em, breakable: not is-short, ..look, { tag(title); body },
)
#let callout(lines, title, body) = aside(
  lines < few-lines, title, body, inset: 10pt, fill: wash, stroke: (left: 2.5pt + accent-ink),
)
// The student writes on the page that has the question.
#let task(lines, rules, title, body) = aside(
  lines < few-lines and rules <= 8,
  title, body, inset: (left: 11pt, y: 3pt), stroke: (left: 1.2pt + accent-ink),
)
#let lab-opening(body) = with-next({ block(small(word("print.lab-online"))); body })
#let hint(body) = block(width: 100%, { tag(word("blocks.hint"), fill: muted); body })

#let answer(lines, label, body) = aside(lines < 8, label, body, inset: 9pt, radius: 3pt, stroke: 0.8pt + ink)
// What the student's copy has in its place.
#let blank(rules) = block(width: 100%, breakable: false, {
  block(below: 0pt, small(word("print.your-answer")))
  for at in range(rules) {
    block(width: 100%, height: if at == 0 { 14pt } else { 21pt }, spacing: 0pt, stroke: (bottom: 0.5pt + rule))
  }
})

#let side-by-side(shares, ..parts) = block(width: 100%, grid(columns: shares, column-gutter: 14pt, ..parts))
#let centred(body) = align(center, { set par(justify: false); body })
#let under-title(body) = block(below: 0.9em, text(font: sans-fonts, fill: muted, body))
// The page's margins are too narrow for it, so it keeps to the right of the column.
#let margin-note(body) = pad(left: 45%, block(width: 100%, inset: (left: 8pt, y: 2pt), stroke: (left: 0.6pt + rule), {
  set text(font: sans-fonts, size: 9pt, fill: muted)
  set par(justify: false)
  body
}))

#let cards(columns, ..items) = block(above: 1.2em, below: 1.2em, breakable: false, {
  set text(font: sans-fonts, size: 9.5pt, hyphenate: false)
  set par(justify: false, leading: 0.5em)
  grid(columns: (1fr,) * columns, gutter: 7pt, inset: 9pt, fill: wash, ..items)
})
#let card(size, head, body) = {
  block(below: 7pt, text(size: size, weight: "semibold", fill: accent-ink, head))
  body
}

#let definition(term, body) = block(width: 100%, above: 1.1em, { tag(term); body })
#let cheat-sheet(..items) = {
  set text(size: 10pt)
  set par(justify: false, leading: 0.56em)
  grid(columns: (1fr, 1fr), column-gutter: 16pt, inset: (y: 10pt), stroke: (top: 0.5pt + rule), ..items)
}

#let works(body) = {
  set text(size: 9.5pt, hyphenate: false)
  set par(justify: false)
  body
}
#let work(body) = block(breakable: false, par(hanging-indent: 1.5em, body))

// The whole book has one list of references, if it has a page for it; a handout has its own.
#let page-references(body) = if not info.shared-references { body }
