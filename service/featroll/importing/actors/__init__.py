"""JSON and YAML, as Foundry and other programs write them."""
