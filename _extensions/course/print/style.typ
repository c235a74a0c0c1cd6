// Colours, type and words. The build defines `info`, then joins these files: see coursebook/outputs/print/.
// Formulas see these names too, so none may be one of Typst's own, such as `accent` or `sans`.

#let accent-ink = rgb("#1f5f8b")
#let ink = rgb("#1f2933")
#let muted = rgb("#4d5963")
#let rule = rgb("#b9c2ca")
#let wash = rgb("#f3f5f7")
#let serif-fonts = ("Source Serif Pro", "Libertinus Serif", "New Computer Modern Math", "Noto Color Emoji")
#let sans-fonts = ("Source Sans Pro", ..serif-fonts.slice(1))
#let word(key) = info.words.at(key)
#let small(body) = text(font: sans-fonts, size: 8.5pt, fill: muted, body)
#let side-margin = 2.7cm

#let tag(body, fill: accent-ink) = block(sticky: true, below: 0.75em, {
  set par(justify: false)
  text(font: sans-fonts, size: 10pt, weight: "semibold", fill: fill, body)
})

// A very long word, such as an address, may break anywhere rather than cross the margin.
#let breakable(longer-than, body) = {
  show regex("\S{" + str(longer-than) + ",}"): it => it.text.clusters().join(sym.zws)
  body
}

// What takes fewer lines than this stays on one page. The rest can break, so none of it is cut off.
#let few-lines = 15
#let with-next(body) = block(sticky: true, width: 100%, body)
