"""The players, and the batches and campaigns that they play."""
