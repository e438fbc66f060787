"""Aberrant, on Storytelling dice."""
