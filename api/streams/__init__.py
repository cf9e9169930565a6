"""Live streams: server-sent events, on one small ASGI route beside Django."""
