"""Axial hexes, their printed labels, and where they lie on a page."""
