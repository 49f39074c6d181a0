"""Confirming nurb's findings on the shape itself, whichever way its faces are stored.

Each rule has a function of the surface and a place, which gives its rulings there. With no place,
it gives them for the whole part.
"""
