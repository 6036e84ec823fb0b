"""Minesweeper that shows its reasoning: proofs, exact odds and a strong player.

The public names are listed in `__init__.pyi`. Each loads on first use, so that a command
which needs no engine starts at once.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
