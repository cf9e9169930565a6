"""The pages for making a campaign and looking after it."""
