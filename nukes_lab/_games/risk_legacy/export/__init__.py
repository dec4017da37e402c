"""Maps for the table: pictures, files for other programs, and printouts."""
