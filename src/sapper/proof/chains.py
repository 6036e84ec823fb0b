"""Chains: suppose something of one cell, and follow it to the clue that breaks."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sapper.analysis.clues import Clue, by_cell, cells_of
from sapper.position import Cell
from sapper.proof.deduction import Facts, proved

MOST_TRIALS = 1500  # suppositions tried for one chain, past which nobody would read it


class Link(NamedTuple):
    """A clue that, given the cells in `because`, makes `cells` all mines or all safe.

    It may do so by comparison with a `partner`, which limits the cells that the two share.
    """

    clue: Clue
    mine: bool
    cells: frozenset[Cell]
    because: frozenset[Cell]
    partner: Clue | None = None


class Clash(NamedTuple):
    """`short` cannot get its mines, `full` gets too many, or with both, one of those happens."""

    short: Clue | None
    full: Clue | None
    because: frozenset[Cell]


@dataclass(frozen=True, slots=True)
class Chain:
    """Supposing that `cell` is a mine (or safe) leads through `links` to `clash`.

    A link may be a chain itself, which settles one more cell under the same supposition.
    """

    cell: Cell
    mine: bool
    links: tuple["Link | Chain", ...]
    clash: Clash

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset([self.cell])

    @property
    def because(self) -> frozenset[Cell]:
        """The cells that it takes from the suppositions around it."""
        used = self.clash.because.union(*(link.because for link in self.links))
        return used.difference(self.cells, *(link.cells for link in self.links))

    def __len__(self) -> int:
        return 2 + sum(len(link) if isinstance(link, Chain) else 1 for link in self.links)

    def clues(self) -> Iterator[Clue]:
        for link in self.links:
            if isinstance(link, Chain):
                yield from link.clues()
            else:
                yield from filter(None, (link.clue, link.partner))
        yield from filter(None, (self.clash.short, self.clash.full))


class Follower:
    """Follows suppositions through a set of clues."""

    def __init__(self, clues: Collection[Clue]) -> None:
        self._seen_by = by_cell(clues)
        self._cells = sorted(cells_of(clues))
        self._trials = 0

    def straight(self, cell: Cell, mine: bool, outer: Facts) -> Chain | None:
        """A chain in which each link is one clue or a pair, if there is one."""
        self._trials += 1
        links: list[Link | Chain] = []
        clash = self._follow(cell, {**outer, cell: mine}, links)
        return clash and _trimmed(cell, mine, links, clash)

    def branching(self, cell: Cell, mine: bool, outer: Facts) -> Chain | None:
        """A chain that may suppose more on the way. None if it would be too long to read."""
        supposed = {**outer, cell: mine}
        links: list[Link | Chain] = []
        latest = cell
        while not (clash := self._follow(latest, supposed, links)):
            if not (inner := self._inner_chain(supposed)):
                return None
            links.append(inner)
            latest = inner.cell
            supposed[latest] = not inner.mine
        return _trimmed(cell, mine, links, clash)

    def _inner_chain(self, supposed: Facts) -> Chain | None:
        unsettled = [cell for cell in self._cells if cell not in supposed]
        if not unsettled or self._trials > MOST_TRIALS:
            return None
        tries = (self.straight(c, mine, supposed) for c in unsettled for mine in (True, False))
        if chains := [chain for chain in tries if chain]:
            return min(chains, key=len)
        busiest = max(unsettled, key=lambda cell: len(self._seen_by[cell]))
        return self.branching(busiest, True, supposed)

    def _follow(
        self, cell: Cell, supposed: dict[Cell, bool], links: list[Link | Chain]
    ) -> Clash | None:
        """Add what one clue, or failing that two, make of this cell, until something breaks."""
        queue = deque([frozenset([cell])])
        changed: dict[Clue, None] = {}
        while queue:
            touched = sorted({clue for c in queue.popleft() for clue in self._seen_by.get(c, ())})
            changed.update(dict.fromkeys(touched))
            if clash := _broken(touched, supposed):
                return clash
            fresh = list(_alone(touched, supposed))
            if not fresh and not queue:
                pairs = list(self._tight_pairs(changed, supposed))
                if clash := next((pair for pair, shortfall in pairs if shortfall), None):
                    return clash
                fresh = _compared(pairs[0][0], supposed) if pairs else []
            links += fresh
            queue += [link.cells for link in fresh]
        return None

    def _tight_pairs(self, changed: Iterable[Clue], supposed: Facts) -> Iterator[tuple[Clash, int]]:
        """Where one clue needs all the mines that another allows it, or a shortfall more."""
        for clue in changed:
            left = clue.given(supposed)
            for other in sorted({other for cell in left.cells for other in self._seen_by[cell]}):
                both = (clue, left), (other, other.given(supposed))
                for (short, high), (full, low) in both, both[::-1]:
                    shortfall = high.need - low.need - len(high.cells - low.cells)
                    if shortfall > 0 or (shortfall == 0 and high.cells != low.cells):
                        because = proved(short.cells - full.cells, supposed, False)
                        because += proved(full.cells - short.cells, supposed, True)
                        yield Clash(short, full, frozenset(because)), shortfall


def _broken(clues: list[Clue], supposed: Facts) -> Clash | None:
    for clue in clues:
        if (left := clue.given(supposed)).broken:
            because = frozenset(proved(clue.cells, supposed, left.need < 0))
            return Clash(None, clue, because) if left.need < 0 else Clash(clue, None, because)
    return None


def _alone(clues: list[Clue], supposed: dict[Cell, bool]) -> Iterator[Link]:
    """What each clue settles by itself, which is supposed from then on."""
    for clue in clues:
        left = clue.given(supposed)
        if left.cells and left.need in (0, len(left.cells)):
            mine = left.need > 0
            yield Link(clue, mine, left.cells, frozenset(proved(clue.cells, supposed, not mine)))
            supposed.update(dict.fromkeys(left.cells, mine))


def _compared(pair: Clash, supposed: dict[Cell, bool]) -> list[Link]:
    """What two clues on the verge of a clash settle, which is supposed from then on."""
    assert pair.short and pair.full
    links = []
    for clue, partner, mine in (pair.short, pair.full, True), (pair.full, pair.short, False):
        if cells := frozenset(cell for cell in clue.cells - partner.cells if cell not in supposed):
            links.append(Link(clue, mine, cells, pair.because, partner))
            supposed.update(dict.fromkeys(cells, mine))
    return links


def _trimmed(cell: Cell, mine: bool, links: list[Link | Chain], clash: Clash) -> Chain:
    """The chain with only the links, and the cells of each, that lead to the clash."""
    wanted = set(clash.because)
    kept: list[Link | Chain] = []
    for link in reversed(links):
        if useful := link.cells & wanted:
            kept.append(link._replace(cells=useful) if isinstance(link, Link) else link)
            wanted |= link.because
    return Chain(cell, mine, tuple(reversed(kept)), clash)
