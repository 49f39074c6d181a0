"""Measure how well coding agents design 3D-printable parts with nurb."""

# Every pytest run and every worker imports this module, so it imports nothing.
