"""Boards: a map with its marks, its graph, its checks, and making new ones."""
