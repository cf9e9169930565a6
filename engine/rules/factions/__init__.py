"""The four factions. Each power lives in its own module, with its Rot form."""
