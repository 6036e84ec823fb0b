"""Why a position is impossible: a smallest set of clues that conflict, or the mine count."""

from collections import deque
from collections.abc import Iterator, Sequence

from sapper.analysis.clues import Clue, Clues, by_cell, cells_of, components
from sapper.analysis.subsets import can_hold, irreducible, totals
from sapper.errors import ImpossiblePositionError
from sapper.position import MINE, Cell, Position, Side, cells_where
from sapper.position.names import clue_name, counted, listing

# Clues passed to the engine, summed over all questions. The search for the smallest conflict
# is exponential, so past this (about half a second) it settles for the best so far.
WORK = 150_000
MOST_NAMED = 12


def conflict_error(position: Position) -> ImpossiblePositionError:
    """The error to raise for a position that no layout fits."""
    clues = Clues(position)
    if broken := clues.where((clues.need < 0) | (clues.need > clues.room)):
        return ImpossiblePositionError(_broken(position, broken[0]), [broken[0].at])
    every = clues.where(clues.room > 0)
    if conflict := _clashing_pair(every) or _smallest_conflict(every):
        places = sorted(clue.at for clue in conflict)
        return ImpossiblePositionError(
            f"The position is impossible: no layout of mines satisfies "
            f"{'both ' * (len(places) == 2)}{_names(position, places)}.",
            places,
        )
    if position.mine_count is None or position.cut:  # too wide to narrow down
        message = "The position is impossible: no layout of mines satisfies all its clues."
        return ImpossiblePositionError(message, [clue.at for clue in every])
    return _count_error(position, every)


def _broken(position: Position, clue: Clue) -> str:
    number = int(position.cells[clue.at])
    start = f"The position is impossible: {clue_name(position, clue.at)}"
    if clue.need < 0:
        return f"{start} touches {counted(number - clue.need, 'known mine')}."
    room = number - clue.need + len(clue.cells)
    touches = f"only {counted(room, 'cell')}" if room else "no cell"
    message = f"{start} touches {touches} that could hold a mine."
    if sides := _walls_beside(position, clue.at):
        message += (
            f" If the board goes on past its {listing(sides, 'or')} side, mark that side cut."
        )
    return message


def _walls_beside(position: Position, cell: Cell) -> list[Side]:
    row, col = cell
    beside = {
        Side.TOP: row == 0,
        Side.RIGHT: col == position.width - 1,
        Side.BOTTOM: row == position.height - 1,
        Side.LEFT: col == 0,
    }
    return [side for side in Side if beside[side] and side not in position.cut]


def _clashing_pair(clues: list[Clue]) -> list[Clue]:
    """Two clues, one of which needs more mines in the cells they share than the other allows."""
    for sharing in by_cell(clues).values():
        for high in sharing:
            for low in sharing:
                if high.need > low.need and high.need - low.need > len(high.cells - low.cells):
                    return [high, low]
    return []


def _smallest_conflict(clues: list[Clue]) -> list[Clue]:
    groups = [group for group in components(clues) if not can_hold(group)]
    return min(_conflicts(sorted(groups, key=len)), key=len, default=[])


def _conflicts(groups: list[list[Clue]]) -> Iterator[list[Clue]]:
    """Irreducible conflicts. Any other lacks a clue of this one, so leave out each in turn."""
    work = 0

    def clash(some: list[Clue]) -> bool:
        nonlocal work
        work += len(some) + 20  # a question costs about as much as twenty clues
        return not can_hold(some)

    for group in groups:
        queue, seen = deque([frozenset[Clue]()]), set()
        while queue and work < WORK:
            left_out = queue.popleft()
            if not clash(rest := [clue for clue in group if clue not in left_out]):
                continue
            yield (conflict := irreducible(rest, clash))
            if len(conflict) == 3:  # no pair clashes, so there is none smaller
                return
            fresh = [more for clue in conflict if (more := left_out | {clue}) not in seen]
            seen.update(fresh)
            queue += fresh


def _count_error(position: Position, clues: list[Clue]) -> ImpossiblePositionError:
    total = position.mine_count or 0
    known = int((position.cells == MINE).sum())
    covered = frozenset(cells_where(position.covered))
    start = f"The position is impossible with {counted(total, 'mine')}"
    if known > total:
        return ImpossiblePositionError(f"{start}: it already shows {known}.", (), True)
    if known + len(covered) < total:
        message = f"{start}: it has room for only {known + len(covered)}."
        return ImpossiblePositionError(message, (), True)
    work = 0

    def clash(some: list[Clue]) -> bool:
        nonlocal work
        work += len(some) + 20 + len(covered) // 50
        return work < WORK and not can_hold(some, total - known, covered)

    clues = irreducible(sorted(clues, key=lambda clue: -clue.need), clash)
    places = sorted(clue.at for clue in clues)
    reason = _miscount(clues, total, known, len(covered))
    return ImpossiblePositionError(
        f"{start}: given {_names(position, places)}, {reason}.", places, True
    )


def _miscount(clues: list[Clue], total: int, known: int, covered: int) -> str:
    groups = components(clues)
    if sum(len(group) ** 2 for group in groups) < WORK:
        ranges = [totals(group) for group in groups]
        least = known + sum(counts[0] for counts in ranges)
        most = known + covered - len(cells_of(clues)) + sum(counts[-1] for counts in ranges)
        if total < least:
            return f"the board holds at least {least}"
        if total > most:
            return f"the board holds at most {most}"
    return f"no layout has exactly {total}"


def _names(position: Position, places: Sequence[Cell]) -> str:
    if len(places) > MOST_NAMED:
        first = ", ".join(clue_name(position, at) for at in places[:3])
        return f"{first} and {len(places) - 3} more clues"
    return listing([clue_name(position, at) for at in places])
