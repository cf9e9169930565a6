"""The pocket table: the part of Fronteira that runs in a phone's browser, under Pyodide, with no server.

It is a small site of its own. The page's script passes each request to sessions.pocket.app, and stores what that
has changed before it shows the answer. Nothing here may import a model or read a setting.
"""
