"""Take in a night that a pocket table has logged."""
