// The look of every PDF. All content comes from the JSON input, as plain strings.

#let doc = json(bytes(sys.inputs.document))
#let felt = rgb("#0d3b2e")
#let grey = rgb("#55635e")
#let hairline = 0.4pt + rgb("#c9d3cf")

#set document(title: doc.title)
#set text(font: ("Noto Sans", "Noto Sans Arabic", "Noto Sans Thai", "DejaVu Sans Mono"), size: 8.5pt, lang: doc.language, dir: if doc.rtl { rtl } else { ltr })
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
#show regex("[\S&&[^\p{Thai}\p{Arabic}\u{a0}]]{22,}"): it => it.text.clusters().map(box).join()
#show heading: it => block(above: 1.5em, below: 0.7em, sticky: true, text(size: 10.5pt, fill: felt, it.body))

#text(size: 16pt, weight: "bold", fill: felt, doc.title)
#v(-0.6em)
#text(size: 9.5pt, fill: grey, doc.subtitle)
#line(length: 100%, stroke: 1.2pt + rgb("#c9a23f"))

#if doc.headlines.len() > 0 {
  grid(
    columns: doc.headlines.map(_ => 1fr),
    gutter: 6pt,
    ..doc.headlines.map(((label, value)) => block(width: 100%, inset: 8pt, radius: 3pt, fill: rgb("#eef3f0"))[
      #text(fill: grey, label) \
      #text(size: 12pt, weight: "bold", value)
    ]),
  )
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

#let page-width = if doc.wide { 265mm } else { 178mm }

// For a table whose headings do not all fit on one line: each column gets what it cannot do
// without, and a share of the rest. If even that is too wide, the type is made smaller.
#let squeezed(section, padding) = {
  let width-of(piece, size) = measure(text(size: size, weight: "bold", piece)).width + 2 * padding + 1pt
  let columns = section.columns.zip(section.widest, section.stretch).map(((name, widest, share)) => {
    let least = calc.max(width-of(widest, 8.5pt), ..name.split(" ").map(word => width-of(word, 7.5pt)))
    (least: least, more: calc.max(0.1pt, width-of(name, 7.5pt) - least, share * 1pt))
  })
  let (least, more) = ("least", "more").map(part => columns.map(each => each.at(part)).sum(default: 0pt))
  if least + more <= page-width { return none }
  let spare = calc.max(0pt, page-width - least)
  (
    widths: columns.map(each => (each.least + spare * (each.more / more)) / 1pt * 1fr),
    scale: calc.min(1, page-width / least),
  )
}

#let sheet(section) = context {
  let padding = if section.columns.len() > 10 { 3pt } else { 6pt }
  let tight = squeezed(section, padding)
  let scale = if tight == none { 1 } else { tight.scale }
  let stretches = section.stretch.any(each => each > 0)
  let last-text = section.figures.enumerate().filter(((_, figure)) => not figure).map(array.first).at(-1, default: 0)
  // A column of long text gets room for its longest word, and then its share of what is left.
  let least = section.widest.map(piece => measure(piece).width + 14pt)
  let spare = calc.max(0pt, page-width - least.sum())
  let widths = if tight != none { tight.widths } else { section.stretch.enumerate().map(((index, share)) => {
    if share > 0 { (least.at(index) + spare * share / section.stretch.sum()) / 1pt * 1fr }
    else if section.shades.len() > 0 { if index == 0 { auto } else { 1fr } }
    else if index == last-text and not stretches { 1fr } else { auto }
  }) }
  let heads = section.columns.map(name => table.cell(fill: felt, text(fill: white, weight: "bold", size: 7.5pt * scale, name)))
  set text(size: 8.5pt * scale)
  let listed = heads.len() == 0
  let whole = table(
    columns: if listed and not section.figures.at(-1) { (auto, 1fr) } else { widths },
    align: (column, _) => if section.figures.at(column) and not stretches and listed { right } else if section.figures.at(column) and not listed { right } else { start },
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
  if section.rows.len() > 12 { whole } else {
    layout(room => block(breakable: measure(whole, width: room.width).height > 7cm, whole))
  }
}

// As large as fits what is left of the page.
#let card(sections) = block(height: 1fr, layout(room => {
  let at(size) = block(width: room.width, text(size: size, for section in sections {
    block(above: 1.3em, below: 0.7em, text(size: 1.15em, weight: "bold", fill: felt, section.title))
    list(spacing: 0.7em, tight: false, ..section.rows.flatten())
  }))
  let sizes = range(24, 11, step: -1).map(half => half * 0.5pt)
  at(sizes.find(size => measure(at(size)).height < room.height))
}))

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
