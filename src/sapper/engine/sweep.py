"""The sweep: every way to satisfy the clues, as a layered graph.

A component is swept a group at a time, one *step* each. A *state* is what the half-counted
clues still need, four bits to a clue, in two words. Equal states merge, which is what removes
the exponential. An *edge* gives a step's group some mines. The paths from a component's root to
its last state are its solutions.
"""

import numpy as np

from sapper.engine.chance import GOLDEN
from sapper.engine.frontier import UNMET
from sapper.engine.grid import CELLS
from sapper.engine.jit import kernel
from sapper.engine.lanes import count_bits, lowest_bit
from sapper.engine.records import Record, Word, pool, structure

COUNTED, IMPOSSIBLE, TOO_WIDE = 0, 1, 2

SLOTS = 32
_WIDE = 24  # states in a layer
DEAD = 1 << 20  # the `fewest` of a state that leads nowhere

STATE = structure(
    low_word=np.uint64,
    high_word=np.uint64,
    fewest=np.int32,  # mines from here to the component's end
    most=np.int32,
    at=np.int64,  # plus a number of mines: where its count of ways is kept
)
EDGE = structure(source=np.int32, target=np.int32, mines=np.int32)
STEP = structure(
    size=np.int32,
    first_edge=np.int32,
    end_edge=np.int32,
    first_state=np.int32,  # its edges leave from these states
    end_state=np.int32,
    component=np.int32,
    options=np.int32,  # bit m is set if its group can hold m mines
    scale=np.float64,
    risk=np.float64,  # the chance of a mine in each cell of its group
)
COMPONENT = structure(first_step=np.int32, end_step=np.int32, root=np.int32, last=np.int32)
SWEEP = structure(
    state_count=np.int64,
    edge_count=np.int64,
    step_count=np.int64,
    component_count=np.int64,
    fewest=np.int64,  # mines in the whole frontier
    most=np.int64,
    busy=np.int64,  # a bit for each slot in use
    entering=(np.uint64, 2),  # the needs of the clues that this step is first to touch
    touched=(np.uint64, 2),  # a 1 for each clue that this step touches
    room=(np.uint64, 2),  # the cells that each clue has left after this step
    slot_clues=(np.int32, SLOTS),
    table=pool(np.int32),
    components=(COMPONENT, CELLS),
    steps=(STEP, CELLS),
    states=pool(STATE),
    edges=pool(EDGE, 2),
)

# A clue needs at most 7 mines, so each slot's top bit is free to catch a borrow.
_GUARDS = np.uint64(0x8888888888888888)
_MIX = np.uint64(0xD6E8FEB86659FD93)


@kernel
def _in_slot(value: int, slot: int) -> Word:
    return np.uint64(value) << np.uint64(4 * (slot & 15))


@kernel
def _touch_clues(sweep: Record, frontier: Record, group: Record) -> bool:
    """Work out what this group does to a state. False if the slots run out."""
    sweep.entering[0] = sweep.entering[1] = sweep.touched[0] = sweep.touched[1] = 0
    finished = 0
    for k in range(group.clue_count):
        clue = frontier.clues[group.clues[k]]
        slot = clue.slot
        if slot == UNMET:
            slot = clue.slot = lowest_bit(~sweep.busy)
            if slot == SLOTS:
                return False
            sweep.busy |= 1 << slot
            sweep.slot_clues[slot] = group.clues[k]
            sweep.entering[slot >> 4] += _in_slot(clue.need, slot)
            sweep.room[slot >> 4] += _in_slot(clue.room, slot)
        clue.room -= group.size
        sweep.touched[slot >> 4] += _in_slot(1, slot)
        sweep.room[slot >> 4] -= _in_slot(group.size, slot)
        finished |= (clue.room == 0) << slot
    sweep.busy &= ~finished
    return True


@kernel
def _add_state(sweep: Record, low: Word, high: Word) -> int:
    number: int = sweep.state_count
    state = sweep.states[number]
    state.low_word, state.high_word, state.fewest, state.most = low, high, DEAD, -DEAD
    sweep.state_count += 1
    return number


@kernel
def _find_state(sweep: Record, low: Word, high: Word, mask: int) -> int:
    """This state of the layer being built, which is added if it is new."""
    place = np.int64(((low + high * _MIX) * GOLDEN ^ low * _MIX >> np.uint64(13)) >> np.uint64(40))
    while sweep.table[place & mask] != UNMET:
        number: int = sweep.table[place & mask]
        if (sweep.states[number].low_word == low) & (sweep.states[number].high_word == high):
            return number
        place += 1
    sweep.table[place & mask] = sweep.state_count
    return _add_state(sweep, low, high)


@kernel
def _extend(sweep: Record, step: Record, mask: int) -> None:
    """Try each number of mines for the step's group, from each state of its layer."""
    edges = sweep.edge_count
    touched_low, touched_high = sweep.touched[0], sweep.touched[1]
    room_low, room_high = sweep.room[0] | _GUARDS, sweep.room[1] | _GUARDS
    for source in range(step.first_state, step.end_state):
        low = (sweep.states[source].low_word + sweep.entering[0]) | _GUARDS
        high = (sweep.states[source].high_word + sweep.entering[1]) | _GUARDS
        for mines in range(step.size + 1):
            if low & high & _GUARDS != _GUARDS:  # some clue has too many
                break
            if (room_low - (low ^ _GUARDS)) & (room_high - (high ^ _GUARDS)) & _GUARDS == _GUARDS:
                edge = sweep.edges[edges]
                edge.source, edge.mines = source, mines
                edge.target = _find_state(sweep, low ^ _GUARDS, high ^ _GUARDS, mask)
                edges += 1
            low -= touched_low
            high -= touched_high
    sweep.edge_count = edges


@kernel
def _take_step(sweep: Record, frontier: Record, group: Record, layer: int) -> int:
    """Add the layer after a group; the one before it starts at state `layer`."""
    tries = (sweep.state_count - layer) * (group.size + 1)
    if (
        4 * tries + 32 > len(sweep.table)
        or sweep.state_count + tries >= len(sweep.states)
        or sweep.edge_count + tries > len(sweep.edges)
        or not _touch_clues(sweep, frontier, group)
    ):
        return TOO_WIDE
    group.step = sweep.step_count
    sweep.step_count += 1
    step = sweep.steps[group.step]
    step.size, step.component, step.first_edge = group.size, sweep.component_count, sweep.edge_count
    step.first_state, step.end_state = layer, sweep.state_count
    for place in range(32):
        sweep.table[place] = UNMET
    places = 32
    while places < 2 * tries:
        for place in range(places, 2 * places):
            sweep.table[place] = UNMET
        places *= 2
    _extend(sweep, step, places - 1)
    step.end_edge = sweep.edge_count
    return COUNTED if sweep.state_count > step.end_state else IMPOSSIBLE


@kernel
def _widening(frontier: Record, clue: Record) -> int:
    """In 64ths of a clue: those that finishing this one would open, less the progress on all."""
    opened, progress = 0, 0
    for k in range(clue.group_count):
        group = frontier.groups[clue.groups[k]]
        for j in range(group.clue_count if group.step == UNMET else 0):
            other = frontier.clues[group.clues[j]]
            opened |= (other.slot == UNMET) << (group.clues[j] & 63)
            progress += 64 * group.size // other.room
    return int(64 * count_bits(opened) - progress)


@kernel
def _next_clue(sweep: Record, frontier: Record, width: int) -> int:
    """The half-counted clue to finish, so as to keep the layers small.

    The one with the fewest cells left is quick to find. A wide layer repays a closer look.
    """
    best, busy = 1 << 62, sweep.busy
    while busy:
        number = sweep.slot_clues[lowest_bit(busy)]
        clue = frontier.clues[number]
        cost = _widening(frontier, clue) if width > _WIDE else clue.room
        best = min(best, cost << 32 | number)
        busy &= busy - 1
    return best & 0xFFFFFFFF


@kernel
def _prune(sweep: Record, component: Record) -> None:
    """From the end backwards, find each state's range of mines and each group's options."""
    sweep.states[component.last].fewest = sweep.states[component.last].most = 0
    for number in range(component.end_step - 1, component.first_step - 1, -1):
        step, options = sweep.steps[number], 0
        for k in range(step.first_edge, step.end_edge):
            edge = sweep.edges[k]
            source, target = sweep.states[edge.source], sweep.states[edge.target]
            alive = target.fewest < DEAD
            source.fewest = min(source.fewest, target.fewest + edge.mines)
            source.most = max(source.most, target.most + edge.mines)
            options |= alive << edge.mines
        step.options = options
    sweep.fewest += sweep.states[component.root].fewest
    sweep.most += sweep.states[component.root].most


@kernel
def _sweep_component(sweep: Record, frontier: Record, first_clue: int) -> int:
    component = sweep.components[sweep.component_count]
    component.first_step = sweep.step_count
    layer = component.root = _add_state(sweep, np.uint64(0), np.uint64(0))
    clue = frontier.clues[first_clue]
    while True:
        for k in range(clue.group_count):
            group = frontier.groups[clue.groups[k]]
            if group.step == UNMET:
                next_layer = sweep.state_count
                outcome = _take_step(sweep, frontier, group, layer)
                if outcome != COUNTED:
                    return outcome
                layer = next_layer
        if sweep.busy == 0:
            break
        clue = frontier.clues[_next_clue(sweep, frontier, sweep.state_count - layer)]
    component.end_step, component.last = sweep.step_count, layer
    sweep.component_count += 1
    _prune(sweep, component)
    return COUNTED


@kernel
def sweep_frontier(sweep: Record, frontier: Record) -> int:
    """Build the graph of every component. The steps' options then follow from the clues alone."""
    sweep.state_count = sweep.edge_count = sweep.step_count = sweep.component_count = 0
    sweep.fewest = sweep.most = sweep.busy = 0
    sweep.room[0] = sweep.room[1] = 0
    for number in range(frontier.clue_count):
        if frontier.clues[number].slot == UNMET:
            outcome = _sweep_component(sweep, frontier, number)
            if outcome != COUNTED:
                return outcome
    return COUNTED
