"""Powers that hold, blind, heal and parry, and Presence Attacks. Each file has a rule and its operation."""
