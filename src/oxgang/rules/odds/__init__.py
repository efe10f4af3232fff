"""Exact odds, from playing the procedures of the rules over every row."""
