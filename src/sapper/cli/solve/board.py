"""The board as text, with rulers and a key. It can be read without its colours."""

from collections.abc import Collection, Iterator
from functools import cache

from sapper.analysis import Analysis
from sapper.cli.solve.ink import Ink
from sapper.position import Cell, Position
from sapper.position.names import percent

Tile = tuple[str, str | None]  # a cell's text, and its style

KEY: dict[Tile, str] = {
    ("S", "safe"): "safe",
    ("*", "mine"): "mine",
    ("F", "mine"): "flag on a proved mine",
    ("f", "odds"): "flag, not proved",
    ("F!", "broken"): "flag on a safe cell",
    ("X", "mine"): "known mine",
    ("?", "other"): "not sure of the picture",
}


def solved(
    position: Position, analysis: Analysis, best: Cell | None, uncertain: Collection[Cell], ink: Ink
) -> Iterator[str]:
    # The per cent signs go first where the terminal is narrow.
    roomy = 5 * (position.width + 1) <= min(ink.columns, 100)
    tile = cache(_tile)
    tiles = [
        [
            tile(symbol, chance if chance >= 0 else None, roomy)
            for symbol, chance in zip(*row, strict=True)
        ]
        for row in zip(position.rows, analysis.mine_probability.tolist(), strict=True)
    ]
    if analysis.first_click:  # any one cell is safe, but not all together
        tiles = _plain(position)
    for (row, col), letter in position.labels.items():
        tiles[row][col] = letter, tiles[row][col][1]
    for row, col in uncertain:
        tiles[row][col] = "?", "other"
    if best:
        tiles[best[0]][best[1]] = tiles[best[0]][best[1]][0], "best"
    yield from _ruled(tiles, 5 if roomy else 3, ink)
    used = {tile for row in tiles for tile in row}
    key = [f"{ink(*tile)} {meaning}" for tile, meaning in KEY.items() if tile in used]
    if not position.labels and any(style == "odds" and text != "f" for text, style in used):
        key.append(
            f"{ink('25%' if roomy else '25', 'odds')} chance of a mine{'' if roomy else ', %'}"
        )
    if key:
        yield from ("", "   ".join(["Key:", *key]))


def impossible(position: Position, clues: Collection[Cell], ink: Ink) -> Iterator[str]:
    tiles = _plain(position)
    for (row, col), letter in position.labels.items():
        tiles[row][col] = letter, None
    for row, col in clues:
        tiles[row][col] = f"!{position.cells[row, col]}", "broken"
    yield from _ruled(tiles, 3, ink)
    if clues:
        yield from ("", f"{ink('!', 'broken')} a clue in the conflict")


def _plain(position: Position) -> list[list[Tile]]:
    return [[_tile(symbol, None, False) for symbol in row] for row in position.rows]


def _tile(symbol: str, chance: float | None, roomy: bool) -> Tile:
    if symbol == "X":
        return symbol, "mine"
    if chance is None:
        return symbol, "faint" if symbol in "0-." else None
    if symbol == "F":
        return ("F!", "broken") if chance == 0 else ("F", "mine") if chance == 1 else ("f", "odds")
    if chance in (0, 1):
        return ("*", "mine") if chance else ("S", "safe")
    odds = percent(chance, digits=0)
    # Two digits tell odds from a clue, and 99 is the most that a cell in doubt shows.
    return odds if roomy else odds.strip(">%").zfill(2), "odds"


def _ruled(tiles: list[list[Tile]], span: int, ink: Ink) -> Iterator[str]:
    """In panels of as many columns as the terminal takes."""
    width, margin = len(tiles[0]), len(f"R{len(tiles)}")
    span = max(span, len(str(width)) + 1)
    step = max((ink.columns - margin) // span, 1)

    @cache
    def padded(tile: Tile) -> str:
        return " " * (span - len(tile[0])) + ink(*tile)

    for left in range(0, width, step):
        if left:
            yield ""
        ruler = "".join(f"{col + 1:>{span}}" for col in range(left, min(left + step, width)))
        yield ink(f"{'C':>{margin}}{ruler}", "faint")
        for number, row in enumerate(tiles, 1):
            cells = "".join(map(padded, row[left : left + step]))
            yield ink(f"R{number}".rjust(margin), "faint") + cells
