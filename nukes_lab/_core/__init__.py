"""What every game and every shared layer builds on."""
