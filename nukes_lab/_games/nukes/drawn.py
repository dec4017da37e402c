"""The mark of something that draws itself in a notebook."""


class Drawn:
    """It has `tiles` and `homes`. The top-level package attaches the drawing."""
