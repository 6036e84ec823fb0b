"""Playing on without the luck of the guesses.

A playout never dies. Each guess multiplies its score by that guess's safety and, if the cell was
a mine, the layout is swapped for a like one in which it is not. A solved endgame ends it with the
exact win chance. The score's mean is the win rate, with far less noise than wins and losses have.
"""

import numpy as np

from sapper.engine.chance import below, reseed, scramble
from sapper.engine.codes import COVERED, MINE, SAFE
from sapper.engine.counter import count, step_at
from sapper.engine.grid import copy_grid, extent, fill
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, load, store
from sapper.engine.logic import STUCK, UNCOUNTABLE, play_logic
from sapper.engine.minefield import MINEFIELD, number_cells
from sapper.engine.play.choosing import choose
from sapper.engine.play.player import PLAYER, SOLVED, log_weight
from sapper.engine.records import Record, Word, structure
from sapper.engine.sampling import draw_layout
from sapper.engine.sweep import COUNTED

_MEMORY = 256

SCOUT = structure(
    shown=np.int64,  # by the cell that the last playout began with
    deadline=np.int64,  # the work at which a playout gives up, or 0 for none
    spoiled=np.bool_,  # some playout gave up or met too wide a position, so its score is wrong
    remembered=np.int64,
    keys=(np.uint64, _MEMORY),  # positions met on this imagined layout
    scores=(np.float64, _MEMORY),  # and the scores from there on
    imagined=MINEFIELD,
    field=MINEFIELD,
    spare=MINEFIELD,
    player=PLAYER,
)


@kernel
def reach_guess(player: Record, field: Record) -> int:
    """Play by logic from the cells marked `SAFE`. If STUCK, the position is left counted."""
    outcome = play_logic(player.counter, field)
    if outcome == STUCK and count(player.counter) != COUNTED:
        return UNCOUNTABLE
    return outcome


@kernel
def _swap_components(counter: Record, field: Record, spare: Record, cell: int) -> None:
    """Take the spare's mines in the cell's component, and in those whose mine count differs."""
    frontier, differences = counter.frontier, field.pending
    fill(differences, 0, counter.sweep.component_count, 0)
    for k in range(frontier.cell_count):
        index = frontier.cells[k]
        change = spare.mined[index] - field.mined[index] + (1 << 20) * (index == cell)
        differences[step_at(counter, index).component] += change
    for k in range(frontier.cell_count):
        index = frontier.cells[k]
        if differences[step_at(counter, index).component]:
            field.mined[index] = spare.mined[index]


@kernel
def _match_interior(counter: Record, field: Record, spare: Record, cell: int) -> None:
    """Add or remove interior mines at random, until there are as many as in the spare."""
    grid, cells, missing = counter.grid, 0, 0
    field.mined[cell] = 0
    for index in range(grid.first, grid.end):
        if grid.cells[index] == COVERED and counter.frontier.touching[index] == 0 and index != cell:
            field.pending[cells] = index
            cells, missing = cells + 1, missing + spare.mined[index] - field.mined[index]
    while missing:
        index, wanted = field.pending[below(spare.dice, cells)], 1 if missing > 0 else 0
        missing -= wanted - field.mined[index]
        field.mined[index] = wanted


@kernel
def dodge(counter: Record, field: Record, spare: Record, cell: int) -> None:
    """Turn a layout with a mine on this cell into a uniform one without, changing little."""
    draw_layout(counter, spare)
    while spare.mined[cell]:
        draw_layout(counter, spare)
        counter.work += extent(counter.grid)
    _swap_components(counter, field, spare, cell)
    _match_interior(counter, field, spare, cell)
    number_cells(field, counter.grid)


@kernel
def position_key(counter: Record) -> Word:
    grid, key = counter.grid, np.uint64(np.int64(log_weight(counter) * 1e6))
    for index in range(grid.first, grid.end, LANES):
        cells = load(grid.cells, index)
        key = scramble(key + np.uint64(bits(cells == COVERED) << 32 | bits(cells == MINE)))
    return key


@kernel
def _recall(scout: Record, key: Word) -> float:
    for k in range(scout.remembered):
        if scout.keys[k] == key:
            return float(scout.scores[k])
    return -1.0


@kernel
def _reaches_guess(scout: Record) -> bool:
    outcome = reach_guess(scout.player, scout.field)
    scout.spoiled |= (outcome == UNCOUNTABLE) | (0 < scout.deadline < scout.player.counter.work)
    return outcome == STUCK and not scout.spoiled


@kernel
def _play_on(scout: Record, seed: Word) -> float:
    """The score from the scout's position. Playouts that meet go on as one."""
    player, first, met, score = scout.player, scout.remembered, scout.remembered, 1.0
    while _reaches_guess(scout):
        key = position_key(player.counter)
        known = _recall(scout, key)
        if known >= 0.0:
            score *= known
            break
        if met < _MEMORY:
            scout.keys[met], scout.scores[met] = key, score
            met += 1
        choose(player)
        player.counter.work += 2_500
        if player.method == SOLVED:
            score *= player.choice.wins
            break
        score *= player.choice.safety
        if scout.field.mined[player.choice.cell]:
            reseed(scout.spare.dice, key + seed)
            dodge(player.counter, scout.field, scout.spare, player.choice.cell)
        player.counter.grid.cells[player.choice.cell] = SAFE
    for k in range(first, met):
        scout.scores[k] = score / scout.scores[k]
    scout.remembered = met
    return score


@kernel
def imagine(scout: Record, counter: Record, seed: Word) -> None:
    """Draw a layout that fits the counter's position, to try moves on."""
    reseed(scout.imagined.dice, seed)
    draw_layout(counter, scout.imagined)
    scout.remembered = 0


@kernel
def play_out(scout: Record, counter: Record, cell: int, seed: Word) -> float:
    """The score on the imagined layout, given that this cell turns out safe."""
    grid = scout.player.counter.grid
    copy_grid(counter.grid, grid)
    for index in range(0, extent(grid), LANES):
        store(scout.field.mined, index, load(scout.imagined.mined, index))
    number_cells(scout.field, grid)
    if scout.field.mined[cell]:
        reseed(scout.spare.dice, ~seed)
        before = counter.work
        dodge(counter, scout.field, scout.spare, cell)
        scout.player.counter.work += counter.work - before
    grid.cells[cell], scout.shown = SAFE, scout.field.numbers[cell]
    return _play_on(scout, seed)
