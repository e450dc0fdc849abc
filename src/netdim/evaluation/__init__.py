"""Scores for any tool's vectors."""
