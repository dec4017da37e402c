"""What this game adds to each shared layer, in a module named after that layer."""
