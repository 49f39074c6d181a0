"""Quicker answers to what nurb's rules ask of a shape. They are the same answers, to the last bit.

build123d sets a kernel tool up anew for each question, and runs it over the whole part. Here each
tool is set up once, and runs only on the faces that can matter. The numbers still come from it.
"""
