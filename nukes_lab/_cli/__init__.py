"""The nukes-lab command."""
