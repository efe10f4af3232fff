// One SVG on a page of its own size, at a point to a pixel.
#let data = json(bytes(sys.inputs.data))
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt)
#place(image(bytes(data.svg), format: "svg", width: data.width * 1pt, height: data.height * 1pt, fit: "stretch"))
