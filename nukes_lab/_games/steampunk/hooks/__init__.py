"""What Steampunk Fantasy adds to each shared layer."""
