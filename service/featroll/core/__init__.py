"""What every game shares: dice, ranks, quantities, tables, characters, errors and operations."""
