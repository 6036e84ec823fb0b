"""Judge each move of a game on what could be seen at the time.

`walk` replays the game, `evidence` says what was proved, `judge` weighs the moves that were
not, and `wording` puts it all into sentences. The names load on first use: saving a game needs
only `figures`, and must not wait for the solvers.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
