"""Stat blocks, as books, wikis and emails have them."""
