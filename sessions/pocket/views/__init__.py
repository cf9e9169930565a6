"""The pocket table's pages. Each view takes a Request, and gives a Response."""
