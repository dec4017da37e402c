"""The standard edition's compiled code. Regions and seats are numbers here."""
