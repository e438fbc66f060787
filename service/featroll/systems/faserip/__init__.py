"""The Advanced Set (FASERIP)."""
