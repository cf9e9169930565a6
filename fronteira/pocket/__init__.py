"""Build the pocket table as a static site, and serve it. sessions.pocket is the code that runs in it."""
