"""Graphs and tables, in and out."""
