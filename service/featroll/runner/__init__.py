"""From a name and plain data to a result: validate, fetch snapshots, run the rule, store snapshots."""
