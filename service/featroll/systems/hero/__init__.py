"""HERO System (Champions), 4th and 5th editions."""
