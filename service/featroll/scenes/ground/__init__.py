"""The battlefield: where everyone is, how they move, and what lies about. A game gives its figures in a `Ground`."""
