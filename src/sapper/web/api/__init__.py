"""One module for each screen. Its `@endpoint` function `f` answers `POST /api/MODULE/f`."""
