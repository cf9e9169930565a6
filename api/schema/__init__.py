"""The OpenAPI schema and its page. Only `views` is imported before someone asks for them."""
