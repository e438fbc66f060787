"""REST: a route for each operation, the batch route, and the OpenAPI document."""
