"""What Risk Legacy adds to each shared layer."""
