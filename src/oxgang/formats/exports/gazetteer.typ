// One part of the gazetteer. gazetteer.py gives the data; a string from it is only ever shown, never evaluated.
#let data = json(bytes(sys.inputs.data))
#let (ink, quiet, accent, hidden, sand) = ("ink", "border", "select", "hidden", "halo").map(name => rgb(
  data.inks.at(name),
))
#let (wide, high) = data.paper.map(side => side * 1pt)
#let across = if wide > 700pt { 3 } else { 2 }
// A short chapter follows on from another, and the foot names the last that has begun.
#let shared = data.items.any(item => item.first() == "chapter")
#let running() = if shared { query(selector(<chapter>).before(here())).map(one => one.value).at(-1, default: data.name) } else { data.name }

#set document(date: none)
#set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: "en", region: "gb")
#set par(leading: 0.5em, spacing: 0.6em)
#set columns(gutter: 22pt)
#set page(
  width: wide,
  height: high,
  margin: (x: 36pt, top: 42pt, bottom: 54pt),
  columns: if data.section in ("cover", "contents", "map", "brief") { 1 } else { across + int(data.section == "index") },
  footer: context if data.section != "contents" { text(size: 8.5pt, fill: quiet, grid(
    columns: (1fr, auto),
    gutter: 12pt,
    [#smallcaps(data.title)#h(1em)#emph(data.subtitle)], [#emph(running())#h(1em)#(here().page() + data.first - 1)],
  )) },
)

// binding.py makes these two into the book's links.
#let mark(key) = if key != "" { link("oxgang:at/" + key, box(width: 0.01pt, height: 0.7em)) }
#let to(key, body) = if key == "" { body } else { link("oxgang:to/" + key, body) }
#let runs(parts) = for (part, key, style) in parts {
  if "b" in style { part = strong(part) } else if "n" in style { part = text(weight: "semibold", part) }
  if "i" in style { part = emph(part) }
  if "r" in style { part = text(fill: accent, part) } else if "v" in style { part = text(fill: hidden, part) }
  to(key, part)
}
#let picture(of) = image(bytes(of.svg), format: "svg", width: of.width * 1pt)
#let framed(of, bar) = {
  align(center, block(spacing: 0pt, outset: 0.4pt, stroke: 0.8pt + quiet, block(clip: true, picture(of))))
  let width = calc.max(of.width, bar.width) * 1pt
  align(center, block(above: 6pt, below: 0pt, width: width, align(right, picture(bar))))
}
#let chapter(key, name) = block(width: 100%, above: 26pt, sticky: true, inset: (bottom: 7pt), stroke: (bottom: 0.6pt + quiet), text(
  size: 20pt,
  mark(key) + [#metadata(name)<chapter>] + name,
))
#let title = chapter(data.section, data.name)
#let head(name) = block(above: 1.3em, below: 0.65em, sticky: true, text(size: 1.2em, fill: accent, name))
#let line(label, parts, secrecy, ..key) = if parts != () or secrecy != "" or key.pos() != () {
  let key = key.pos().at(0, default: "")
  block(above: 0.7em, below: 0.6em, par({
    mark(key)
    if label != "" { smallcaps(label) + [. ] }
    runs(parts)
    if secrecy != "" { [ ] + box(text(size: 8.5pt, fill: hidden, emph[(#secrecy)])) }
  }))
}

// Read aloud is boxed, learned is plain and secret is barred, so that they differ in black and white too.
#let facts(sort, known, blocks) = {
  let label = (seen: none, learned: [Learned. ], secret: [Secret. ]).at(sort)
  label = if known { text(fill: accent)[• ] } + if label != none { smallcaps(label) }
  let rows = ()
  let body = for (at, (kind, parts, bullet, depth, cells)) in blocks.enumerate() {
    if at == 0 and kind != "paragraph" { label }
    if cells != () {
      rows += cells.map(cell => if kind == "head" { strong(runs(cell)) } else { runs(cell) })
      if at + 1 == blocks.len() or blocks.at(at + 1).first() != "row" {
        table(columns: cells.len(), inset: 3pt, stroke: 0.3pt + quiet, ..rows)
        rows = ()
      }
    } else if kind == "item" {
      pad(left: calc.min(depth, 6) * 10pt, grid(columns: (14pt, 1fr), bullet, runs(parts)))
    } else if kind == "paragraph" { par(if at == 0 { label } + runs(parts)) } else {
      par((if kind == "heading" { strong } else { emph })(runs(parts)))
    }
  }
  if sort == "seen" {
    block(width: 100%, fill: sand, stroke: 0.4pt + quiet.lighten(45%), inset: 5pt, spacing: 0.6em, body)
  } else if sort == "secret" {
    block(inset: (left: 7pt, y: 1.5pt), stroke: (left: 2pt + hidden), spacing: 0.6em, text(fill: hidden, body))
  } else { body }
}

#let brief(premise, items) = {
  title
  let opening = block(above: 10pt, below: 12pt, width: 100%, text(size: 12pt, emph(runs(premise))))
  let body = for (kind, ..rest) in items { (head: head, line: line).at(kind)(..rest) }
  opening
  // The largest type in which it keeps to its page.
  context {
    let room = high - 96pt - 70pt - measure(opening, width: wide - 72pt).height
    let column = (wide - 72pt - 22pt * (across - 1)) / across
    let fits(size) = measure(text(size: size, body), width: column).height < (room - 14pt) * across
    columns(across, text(size: (11pt, 10pt, 9.5pt, 9pt, 8.5pt, 8pt).find(size => size == 8pt or fits(size)), body))
  }
}

// The cover and its contents are set apart, and one is printed on the other, so both are laid out alike.
#let masthead(over-map, shown, contents) = {
  let fitted(body) = context {
    let body = box(body)
    scale(calc.min(1, (wide - 80pt) / calc.max(1pt, measure(body).width)) * 100%, reflow: true, body)
  }
  if not over-map { v(30%) }
  block(height: 78pt, below: 8pt, width: 100%, align(center, {
    shown(fitted(text(size: 30pt, data.title)))
    v(6pt)
    shown(fitted(text(size: 11.5pt, fill: quiet, emph(data.subtitle))))
    v(6pt)
    fitted(text(size: 9pt, contents))
  }))
}

#let items = (
  chapter: chapter,
  head: head,
  line: line,
  facts: facts,
  brief: brief,
  aside: words => emph(words),
  quoted: parts => block(inset: (left: 7pt, y: 1.5pt), stroke: (left: 0.5pt + quiet.lighten(50%)), runs(parts)),
  guide: () => text(size: 9pt, {
    let one(sort, words) = facts(sort, false, (("paragraph", ((words, "", "i"),), "", 0, ()),))
    one("seen", "Read a box aloud when the party finds the place.")
    one("learned", "What comes of asking, or of looking closer.")
    one("secret", "Yours alone, until they pry it out.")
    par(text(fill: accent)[• ] + emph[marks what the players know already.])
  }),
  entry: (key, number, name, standing, ..where) => block(above: 15pt, below: 6pt, par({
    mark(key)
    if number != "" { text(size: 11.5pt, weight: "bold", fill: accent, number) + h(0.6em) }
    text(size: if key.starts-with("plan") { 14pt } else { 11.5pt }, weight: "bold", name)
    runs(where.pos().at(0, default: ()))
    h(0.6em, weak: true) + text(size: 9pt, fill: quiet, emph(standing))
  })),
  room: (key, number, name) => block(above: 9pt, below: 5pt, sticky: true, strong(
    mark(key) + text(fill: accent, number) + h(0.5em) + name,
  )),
  plan: (svg, columns, rows) => block(width: 100%, breakable: false, align(center, {
    let square = calc.min(10pt, 235pt / columns, 300pt / rows)
    block(below: 4pt, stroke: 0.6pt + quiet, image(bytes(svg), format: "svg", width: columns * square))
    text(size: 8pt, fill: quiet, emph[A square is ten feet. North is up.])
  })),
  happening: (time, hex, group, parts, asides) => grid(
    columns: (28pt, auto, 1fr),
    text(fill: quiet, time),
    box(width: 0pt) + runs(hex) + h(8pt),
    {
      par(if group != "" { smallcaps(group) + [. ] } + runs(parts))
      for aside in asides { par(emph(runs(aside))) }
    },
  ),
  listed: (key, name, hex, page) => block(spacing: 0.5em, text(size: 9pt, to(
    key,
    [#name #text(size: 8pt, fill: accent, hex)#box(width: 1fr, inset: (x: 2pt), text(fill: quiet, repeat(gap: 2pt)[.]))#page],
  ))),
  legend: of => mark("map") + picture(of),
  sheet: (number, count, near, map, bar) => {
    pagebreak(weak: true)
    let name = if count > 1 [Sheet #number of #count] else [The map]
    let near = near.map(((way, other)) => to("sheet" + str(other))[#way: sheet #other]).join(h(1.4em))
    let marks = mark("map") + mark("sheet" + str(number))
    block(height: 20pt, below: 4pt)[#marks#text(size: 14pt, name)#h(1fr)#text(fill: quiet, emph(near))]
    framed(map, bar)
  },
  contents: (contents, over-map) => masthead(over-map, hide, {
    contents.map(((key, name, page)) => to(key)[#smallcaps(name) #text(fill: accent)[#page]]).join(h(1.3em))
  }),
  cover: (..maps) => {
    masthead(maps.pos() != (), body => body, none)
    if maps.pos() != () {
      let (map, bar, legend) = maps.pos()
      framed(map, bar)
      if legend != none { block(above: 8pt, picture(legend)) }
    }
  },
)

#if data.opens and data.section not in ("cover", "contents", "map", "brief") {
  place(top, scope: "parent", float: true, clearance: 12pt, title)
}
#for (at, (kind, ..rest)) in data.items.enumerate() {
  // A name keeps with its own text. If it kept with the next name too, a run of them would leave a column empty.
  let named = kind == "entry" or (kind == "line" and rest.at(3, default: "") != "")
  set block(sticky: true) if named and data.items.at(at + 1, default: ("entry",)).first() != "entry"
  items.at(kind)(..rest)
}
