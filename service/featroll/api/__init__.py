"""The HTTP service: one plain ASGI app, with REST and GraphQL in front of the runner."""
