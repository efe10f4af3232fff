// The gazetteer's pages. gazetteer.py gives the data; a string from it is only ever shown, never evaluated.
#let data = json(bytes(sys.inputs.data))
#let (ink, quiet, accent, hidden) = ("ink", "border", "select", "hidden").map(name => rgb(data.inks.at(name)))

#set document(title: data.title, date: none)
#set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: "en", region: "gb")
#set par(leading: 0.5em, spacing: 0.6em)
#set page(
  paper: data.paper,
  margin: (x: 36pt, top: 42pt, bottom: 54pt),
  footer: context text(size: 8.5pt, fill: quiet, grid(
    columns: (1fr, auto),
    gutter: 12pt,
    [#smallcaps(data.title)#h(1em)#emph(data.subtitle)], counter(page).display(),
  )),
)
#set columns(gutter: 22pt)
#show heading.where(level: 1): it => block(below: 12pt, width: 100%, inset: (bottom: 7pt), stroke: (bottom: 0.6pt + quiet), text(
  size: 20pt,
  weight: "regular",
  it.body,
))
#show heading.where(level: 2): it => block(above: 14pt, below: 7pt, sticky: true, text(size: 12pt, fill: accent, it.body))

#let picture(of) = image(bytes(of.svg), format: "svg", width: of.width * 1pt)
#let framed(of) = align(center, block(spacing: 0pt, outset: 0.4pt, stroke: 0.8pt + quiet, block(clip: true, picture(of))))
#let scale-bar(of, under) = align(center, block(
  above: 6pt,
  below: 0pt,
  width: calc.max(under.width, of.width) * 1pt,
  align(right, picture(of)),
))

#let runs(parts) = for (part, keyed) in parts {
  if keyed { link(label("hex" + part), text(fill: accent, part)) } else { part }
}

#block(height: 62pt, below: 8pt, width: 100%, align(center, {
  context {
    let title = box(text(size: 30pt, data.title))
    scale(calc.min(1, 500pt / calc.max(1pt, measure(title).width)) * 100%, reflow: true, title)
  }
  v(8pt)
  text(size: 11.5pt, fill: quiet, emph(data.subtitle))
}))
#framed(data.map)
#scale-bar(data.scale, data.map)
#block(above: 8pt, picture(data.legend))

#for (index, sheet) in data.sheets.enumerate() {
  pagebreak()
  let name = if data.sheets.len() > 1 [Sheet #(index + 1) of #data.sheets.len()] else [The map]
  let near = sheet.near.map(((way, number)) => link(label("sheet" + str(number)))[#way: sheet #number])
  [#block(height: 20pt, below: 4pt)[#text(size: 14pt, name)#h(1fr)#text(fill: quiet, emph(near.join(h(1.4em))))]#label(
      "sheet" + str(index + 1),
    )]
  framed(sheet)
  scale-bar(data.sheet_scale, sheet)
}

#set page(columns: 2)
#place(top, scope: "parent", float: true, clearance: 12pt)[= Hex key]
#if data.key == () { emph[No hex holds anything yet.] }
#for hex in data.key {
  [#block(above: 12pt, below: 5.5pt, sticky: true, par(hanging-indent: 12pt, {
      text(size: 11pt, weight: "bold", fill: accent, hex.hex)
      h(0.6em)
      if hex.name != "" { text(size: 11pt, weight: "bold", hex.name) + h(0.6em, weak: true) }
      text(size: 9pt, fill: quiet, emph(hex.standing))
    }))#label("hex" + hex.hex)]
  for passage in hex.passages {
    pad(left: 12pt, {
      if passage.sentence != () or passage.secrecy != "" { par({
        if passage.label != "" { smallcaps(passage.label) + [. ] }
        runs(passage.sentence)
        if passage.secrecy != "" { [ ] + box(text(size: 8.5pt, fill: hidden, emph[(#passage.secrecy)])) }
      }) }
      if passage.text != () {
        block(inset: (left: 7pt, y: 1.5pt), stroke: (left: 0.5pt + quiet.lighten(50%)), runs(passage.text))
      }
    })
  }
}

#pagebreak()
#place(top, scope: "parent", float: true, clearance: 12pt)[= Journal]
#if data.days == () { emph[Nothing has happened yet.] }
#for (day, entries) in data.days {
  [== Day #day]
  for entry in entries {
    grid(
      columns: (28pt, auto, 1fr),
      text(fill: quiet, entry.time),
      box(width: 0pt) + runs(entry.hex) + h(8pt),
      {
        par({
          if entry.group != "" { smallcaps(entry.group) + [. ] }
          runs(entry.text)
        })
        for aside in entry.asides { par(emph(runs(aside))) }
      },
    )
  }
}
== Where things stand
#for (name, account) in data.groups { par[#strong(name). #runs(account)] }
