"""Compare rows that were read in two ways."""


def typed(row):
    """Each field's value and type, since 1 == True would hide a column that SQLite left unconverted."""
    values = row and {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return row and {name: (value, type(value)) for name, value in values.items()}
