"""The pages for characters: their sheets, and every change to one."""
