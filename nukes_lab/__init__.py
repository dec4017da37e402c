"""Design boards and games, check them against the rules and measure their balance.

The names in `__all__` are the whole public interface. Every module inside is private.
"""

import lazy_loader as _lazy_loader

from nukes_lab._version import __version__ as __version__

# The names are listed in __init__.pyi, and load on first use: the engine is slow to import.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
