"""Grades and rows, put into words for people."""
