"""The pages for a character: the sheet, creating one and advancing one."""
