"""Teaching value nets by self-play."""
