// The page, its running head and foot, and the headings.

#let numbered(number, body) = if number == "" { body } else [#number#h(0.6em)#body]

#let running-head = context {
  let chapters = query(<chapter>).filter(mark => mark.location().page() <= here().page())
  if chapters.len() > 0 {
    let chapter = chapters.last().value
    small(grid(
      columns: (auto, 1fr, auto),
      column-gutter: 1em,
      align: (left + bottom, left, right + bottom),
      (info.course, info.term).filter(part => part != "").join(" · "),
      [],
      numbered(chapter.number, chapter.title),
    ))
  }
}

#let running-foot = context small({
  if info.notice != "" { block(below: 0.7em, text(size: 7.5pt, fill: ink, info.notice)) }
  if not info.whole or here().page() > 1 {
    info.title
    if info.key [ · *#word("print.key")*]
    h(1fr)
    text(size: 9.5pt, fill: ink, counter(page).display())
  }
})

#let book(body) = {
  set document(title: info.document-title, date: none)
  set page(
    paper: if info.paper == "letter" { "us-letter" } else { "a4" },
    margin: (x: side-margin, top: 2.4cm, bottom: if info.notice == "" { 2.3cm } else { 2.9cm }),
    header: running-head,
    footer: running-foot,
    footer-descent: if info.notice == "" { 32% } else { 18% },
  )
  set text(font: serif-fonts, size: 10.5pt, lang: info.lang, fill: ink, hyphenate: true, costs: (hyphenation: 150%, runt: 200%))
  set par(justify: true, leading: 0.64em, spacing: 1.1em)
  set list(indent: 0.6em, spacing: 0.8em)
  set enum(indent: 0.3em, spacing: 0.8em)
  show math.equation: set text(font: "New Computer Modern Math", weight: 450)
  show raw: set text(font: "DejaVu Sans Mono", size: 8.3pt, hyphenate: false)
  show raw.where(block: true): set par(justify: false, leading: 0.6em)
  show quote.where(block: true): it => block(width: 100%, inset: (x: 11pt, y: 3pt), stroke: (left: 0.6pt + rule), it.body)
  show link: it => if type(it.dest) == str {
    // Spanish repeats a hyphen at which a line breaks, and that would change an address.
    set text(lang: "en") if it.body.has("text") and it.body.text == it.dest
    text(fill: accent-ink, it)
  } else { it }

  show heading: it => {
    set text(font: sans-fonts, weight: "semibold", hyphenate: false)
    set par(justify: false, leading: 0.45em)
    let number = if it.numbering == none { "" } else { (it.numbering)() }
    if it.level == 1 {
      block(below: 1.3em, sticky: true, width: 100%, inset: (bottom: 10pt), stroke: (bottom: 1pt + accent-ink), {
        if number != "" {
          let kind = if number.contains(regex("^\d")) { "chapter" } else { "appendix" }
          block(below: 10pt, text(size: 11pt, fill: accent-ink)[#word("labels." + kind) #number])
        }
        text(size: 23pt, it.body)
      })
    } else {
      set text(size: if it.level == 2 { 13.5pt } else { 11.5pt })
      block(above: 1.5em, below: 0.75em, sticky: true, {
        if number != "" { text(fill: accent-ink, number) + h(0.6em) }
        it.body
      })
    }
  }
  breakable(48, body)
}

#let chapter(number, title) = {
  pagebreak(weak: true)
  [#metadata((number: number, title: title)) <chapter>]
}

#let section-title(level, number, body) = heading(
  level: level,
  numbering: if number != "" { (..counts) => number },
  // An appendix's sections, and those with no number, have only their bookmarks.
  outlined: level == 1 or level == 2 and number.contains(regex("^\d")),
  bookmarked: true,
  body,
)

// To a place in this file if it is here; otherwise to the website, if there is one.
#let reference(name, address, body) = context {
  let found = if name == "" { () } else { query(label(name)) }
  if found.len() > 0 {
    link(found.first().location(), body)
  } else if info.site != "" and address != "" {
    link(info.site + address, text(fill: ink, body))
  } else { body }
}

// A chapter that is only in the other language.
#let elsewhere(number, title, said) = {
  chapter(number, title)
  section-title(1, number, title)
  said
}
