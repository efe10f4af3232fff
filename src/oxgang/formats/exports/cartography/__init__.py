"""The map as SVG, in the art and geometry of the page's canvas (web/static/map).

A point is a complex number in map units, where a hex is 1 from its centre to a corner and y runs down the page.
The SVG counts in whole hundredths of that, as the art does.
"""
