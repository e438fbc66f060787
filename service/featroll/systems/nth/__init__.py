"""Marvel Super Heroes Nth Edition."""
