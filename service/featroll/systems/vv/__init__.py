"""Villains & Vigilantes, with the Variants house rules."""
