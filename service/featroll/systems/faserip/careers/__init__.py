"""Making a hero, and growing them with Karma."""
