"""Dice notation, tables, and the sources that procedures roll on."""
