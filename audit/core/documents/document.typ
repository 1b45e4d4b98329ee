// The look of every PDF. All content comes from the JSON input, as plain strings.

#let doc = json(bytes(sys.inputs.document))
#let felt = rgb("#0d3b2e")
#let grey = rgb("#55635e")
#let hairline = 0.4pt + rgb("#c9d3cf")

#set document(title: doc.title)
#set text(font: ("Noto Sans", "Noto Sans Arabic", "Noto Sans Thai", "DejaVu Sans Mono"), size: 8.5pt, number-width: "tabular", lang: doc.language, dir: if doc.rtl { rtl } else { ltr })
#set page(
  paper: "a4",
  flipped: doc.wide,
  margin: (x: 16mm, top: 16mm, bottom: 18mm),
  footer: context text(size: 7pt, fill: grey)[
    #grid(
      columns: (1fr, auto),
      gutter: 1em,
      (doc.title, doc.subtitle).join(" · "),
      [#doc.printed #h(1em) #box(text(dir: ltr, counter(page).display("1 / 1", both: true)))],
    )
  ],
)
// A long run with no spaces may break anywhere, since it would otherwise leave its cell.
#show regex("[\S&&[^\p{Thai}\p{Arabic}\u{a0}]]{22,}"): it => if it.text.contains(regex("\\d[.,\u{202f}]\\d")) { it } else { it.text.clusters().map(box).join() }
#show heading: it => block(above: 1.5em, below: 0.7em, sticky: true, text(size: 10.5pt, fill: felt, it.body))

#text(size: 16pt, weight: "bold", fill: felt, doc.title)
#v(-0.6em)
#text(size: 9.5pt, fill: grey, doc.subtitle)
#line(length: 100%, stroke: 1.2pt + rgb("#c9a23f"))

#let page-width = if doc.wide { 265mm } else { 178mm }

// As many across as fit without cutting the widest figure.
#if doc.headlines.len() > 0 {
  context {
    let figure(value) = text(size: 12pt, weight: "bold", value)
    let widest = calc.max(..doc.headlines.map(((_, value)) => measure(figure(value)).width))
    let across = calc.max(1, calc.floor((page-width + 6pt) / (widest + 23pt)))
    let rows = calc.ceil(doc.headlines.len() / across)
    grid(
      columns: (1fr,) * calc.ceil(doc.headlines.len() / rows),
      gutter: 6pt,
      inset: 8pt,
      fill: (column, row) => if row * calc.ceil(doc.headlines.len() / rows) + column < doc.headlines.len() { rgb("#eef3f0") },
      ..doc.headlines.map(((label, value)) => [#text(fill: grey, label) \ #figure(value)]),
    )
  }
}

#let chart(drawing) = if drawing != none {
  block(breakable: false, {
    strong(drawing.title)
    h(1fr)
    drawing.legend.map(((name, ink)) => box[#box(square(size: 0.7em, fill: rgb(ink))) #name]).join(h(1.2em))
    block(above: 0.6em, image(bytes(drawing.svg), format: "svg", width: 100%))
  })
}
#chart(doc.chart)

// Each column gets the width of its widest piece that may not be broken, so that no amount is ever
// cut, and then a share of what is left. If even that is too wide, the type is made smaller.
#let fitted(section, padding) = {
  let width-of(piece, size) = measure(text(size: size, weight: "bold", piece)).width + 2 * padding + 1pt
  let columns = section.unbroken.zip(section.stretch).enumerate().map(((index, (pieces, share))) => {
    let name = section.columns.at(index, default: "")
    let least = calc.max(..pieces.map(each => width-of(each, 8.5pt)), ..name.split(" ").map(word => width-of(word, 7.5pt)))
    (least: least, heading: calc.max(0pt, width-of(name, 7.5pt) - least), share: share)
  })
  let (least, headings, shares) = ("least", "heading", "share").map(part => columns.map(each => each.at(part)).sum())
  let spare = calc.max(0pt, page-width - least)
  let for-headings = calc.min(headings, spare * if section.has-prose { 0.3 } else { 1 })
  let widths = columns.map(each => (
    each.least + for-headings * (each.heading / (headings + 0.01pt)) + (spare - for-headings) * each.share / shares
  ))
  (widths: widths.map(width => width / 1pt * 1fr), scale: calc.min(1, page-width / least))
}

#let sheet(section) = context {
  let padding = if section.columns.len() > 10 { 3pt } else { 6pt }
  let (widths, scale) = fitted(section, padding)
  let heads = section.columns.map(name => table.cell(fill: felt, text(fill: white, weight: "bold", size: 7.5pt * scale, name)))
  set text(size: 8.5pt * scale)
  let listed = heads.len() == 0
  let whole = table(
    columns: widths,
    align: (column, _) => if section.figures.at(column) and not (listed and section.has-prose) { right } else { start },
    stroke: (_, _) => (bottom: hairline),
    inset: (x: padding * scale, y: 3.6pt),
    fill: (column, row) => if 0 < row and row <= section.shades.len() {
      color.mix((rgb("#6fbf9c"), section.shades.at(row - 1).at(column)), (white, 5 - section.shades.at(row - 1).at(column)))
    },
    ..if not listed { (table.header(..heads),) },
    ..section.rows.flatten(),
    ..section.total.map(cell => table.cell(stroke: (top: 0.8pt + felt), strong(cell))),
  )
  // Only a table that is small on the page is kept in one piece.
  block(breakable: section.rows.len() > 12 or section.has-prose, whole)
}

// As large as fits what is left of the page. One that would be too small to read takes more pages.
#let card(sections) = context {
  let at(size) = block(width: page-width, text(size: size, for section in sections {
    block(above: 1.3em, below: 0.7em, sticky: true, text(size: 1.15em, weight: "bold", fill: felt, section.title))
    list(spacing: 0.7em, tight: false, ..section.rows.flatten())
  }))
  let room = 297mm - 18mm - 6mm - here().position().y
  let sizes = range(24, 14, step: -1).map(half => half * 0.5pt)
  let fitting = sizes.find(size => measure(at(size)).height < room)
  at(if fitting == none { 10pt } else { fitting })
}

#if doc.card {
  card(doc.sections)
} else {
  for section in doc.sections.filter(each => each.rows.len() > 0 or each.note != "") {
    heading(section.title)
    if section.rows.len() > 0 { sheet(section) }
    chart(section.chart)
    if section.note != "" and section.rows.len() == 0 { section.note }
    else if section.note != "" { text(size: 7.5pt, fill: grey, section.note) }
  }
}
