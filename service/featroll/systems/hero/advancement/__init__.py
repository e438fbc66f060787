"""Spending experience."""
