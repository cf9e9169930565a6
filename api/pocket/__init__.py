"""The server's side of the pocket table: a campaign goes out, and nights come back, by REST or by link."""
