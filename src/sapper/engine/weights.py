"""Weighing the sweep's paths: how many layouts pass along each edge.

`ways[state.at + k]` counts the paths from a state to its component's end that lay k mines.
`weights[state.at + k]` is what each of those is worth, given all the rest of the board. Every
mine also carries a factor, the *tilt*, which cancels out but keeps the numbers that matter
within a float's range.

With `existence` set, every count is clamped to 1 as it goes. Then nothing can underflow, and a
zero means exactly that there is no such layout.
"""

import math

import numpy as np

from sapper.engine.grid import CELLS, UNKNOWN_TOTAL, fill
from sapper.engine.jit import kernel
from sapper.engine.records import Record, Span, pool, structure
from sapper.engine.sweep import DEAD

_RESCALE_EVERY = 8  # steps

SCALES = structure(
    existence=np.bool_,
    tilt=np.float64,
    mines=np.int64,  # not yet known, or UNKNOWN_TOTAL
    interior=np.int64,
    span=np.int64,  # the frontier's most mines, less its fewest
    anchor=np.int64,  # the interior's mines where `rest` is 1
    used=np.int64,  # entries of `ways` that the states take; products of components follow
    total=np.float64,  # the weight of all layouts
    interior_mined=np.float64,  # their weight, by each interior cell being a mine
    interior_clear=np.float64,
    factors=(np.float64, (9, 9)),  # by a group's size and its mines
    product_at=(np.int64, CELLS),  # by component: the product of those before it, in `ways`
    rest=(np.float64, CELLS),  # by the frontier's mines above its fewest
    ways=pool(np.float64, 7),
    weights=pool(np.float64, 7),
)

_CHOOSE = np.array([[math.comb(n, k) for k in range(9)] for n in range(9)], np.float64)


@kernel
def spread(sweep: Record, number: int) -> int:
    """A component's most mines, less its fewest."""
    root = sweep.states[sweep.components[number].root]
    return int(root.most - root.fewest)


@kernel
def reserve(scales: Record, sweep: Record) -> bool:
    """Give each state and each product its room. False if they would pass the budget."""
    used = 0
    for number in range(sweep.state_count):
        state = sweep.states[number]
        state.at = used - state.fewest
        used += max(state.most - state.fewest + 1, 0)
    scales.used, scales.span = used, sweep.most - sweep.fewest
    length, start = 1, used
    for number in range(sweep.component_count):
        scales.product_at[number] = start
        if spread(sweep, number):
            start += length
            length += spread(sweep, number)
    scales.product_at[sweep.component_count] = start
    return start + length <= len(scales.ways)


@kernel
def _rescale(scales: Record, values: Span, start: int, stop: int) -> float:
    """Bring a run of counts back into range. Returns the factor."""
    total = 0.0
    for k in range(start, stop):
        total += values[k]
    factor = 1.0 if scales.existence else 1.0 / total
    for k in range(start, stop):
        values[k] = min(values[k] * factor, 1.0)
    return factor


@kernel
def _first_way(sweep: Record, state: int) -> int:
    return int(sweep.states[state].at + sweep.states[state].fewest)


@kernel
def _count_ways(scales: Record, sweep: Record, component: Record) -> None:
    ways = scales.ways
    ways[sweep.states[component.last].at] = 1.0
    for number in range(component.end_step - 1, component.first_step - 1, -1):
        step = sweep.steps[number]
        for e in range(step.first_edge, step.end_edge):
            edge = sweep.edges[e]
            target = sweep.states[edge.target]
            factor, at = scales.factors[step.size][edge.mines], sweep.states[edge.source].at
            k = target.fewest
            while k <= target.most:
                ways[at + edge.mines + k] += factor * ways[target.at + k]
                k += 1
        step.scale = 1.0
        if (number - component.first_step) % _RESCALE_EVERY == 0:
            start, stop = _first_way(sweep, step.first_state), _first_way(sweep, step.end_state)
            step.scale = _rescale(scales, ways, start, stop)


@kernel
def _multiply_components(scales: Record, sweep: Record) -> None:
    """For each component, the ways for all before it to hold each number of mines."""
    ways, length = scales.ways, 1
    ways[scales.used] = 1.0
    for number in range(sweep.component_count):
        extra = spread(sweep, number)
        if extra == 0:
            continue
        own = _first_way(sweep, sweep.components[number].root)
        before, after = scales.product_at[number], scales.product_at[number + 1]
        fill(ways, after, after + length + extra, 0.0)
        for k in range(extra + 1):
            factor = ways[own + k]
            for j in range(length):
                ways[after + k + j] += factor * ways[before + j]
        length += extra
        if scales.existence:
            _rescale(scales, ways, after, after + length)


@kernel
def weigh_interior(scales: Record, sweep: Record) -> None:
    """`rest[j]`: the ways to put the other mines in the interior, the largest being 1."""
    rest, cells = scales.rest, scales.interior
    if scales.mines == UNKNOWN_TOTAL:
        fill(rest, 0, scales.span + 1, 1.0)
        return
    fill(rest, 0, scales.span + 1, 0.0)
    spare = scales.mines - sweep.fewest
    least, most = max(spare - scales.span, 0), min(spare, cells)
    peak = min(max(int((cells + 1) * scales.tilt / (1.0 + scales.tilt)), least), most)
    scales.anchor, rest[spare - peak] = peak, 1.0
    for inside in range(peak, most):
        ratio = 1.0 if scales.existence else scales.tilt * (cells - inside) / (inside + 1)
        rest[spare - inside - 1] = rest[spare - inside] * ratio
    for inside in range(peak, least, -1):
        ratio = 1.0 if scales.existence else inside / (scales.tilt * (cells - inside + 1))
        rest[spare - inside + 1] = rest[spare - inside] * ratio


@kernel
def _add_up(scales: Record, sweep: Record) -> None:
    product, spare = scales.product_at[sweep.component_count], scales.mines - sweep.fewest
    total = mined = clear = 0.0
    for j in range(scales.span + 1):
        weight = scales.ways[product + j] * scales.rest[j]
        total += weight
        mined += weight * (spare - j)
        clear += weight * (scales.interior - spare + j)
    scales.total, scales.interior_mined, scales.interior_clear = total, mined, clear


@kernel
def weigh_layouts(scales: Record, sweep: Record, tilt: float, existence: bool) -> None:
    """Find the total weight of all layouts."""
    scales.tilt, scales.existence = tilt, existence
    power = 1.0
    for mines in range(9):
        for size in range(9):
            scales.factors[size][mines] = _CHOOSE[size, mines] * power
        power *= tilt
    fill(scales.ways, 0, scales.used, 0.0)
    for number in range(sweep.component_count):
        _count_ways(scales, sweep, sweep.components[number])
    _multiply_components(scales, sweep)
    weigh_interior(scales, sweep)
    _add_up(scales, sweep)


@kernel
def _weigh_root(scales: Record, sweep: Record, number: int, length: int) -> None:
    """Weigh each mine count of a component, and then fold the component into `rest`.

    `length` is that of the product before it.
    """
    own, extra = _first_way(sweep, sweep.components[number].root), spread(sweep, number)
    ways, rest, before = scales.ways, scales.rest, scales.product_at[number]
    if extra == 0:
        scales.weights[own] = 1.0
        return
    for j in range(length):
        folded = 0.0
        for k in range(extra + 1):
            scales.weights[own + k] += ways[before + j] * rest[j + k]
            folded += ways[own + k] * rest[j + k]
        rest[j] = min(folded, 1.0)
    for k in range(extra + 1):
        scales.weights[own + k] /= scales.total


@kernel
def _weigh_step(scales: Record, sweep: Record, step: Record) -> None:
    """Carry the weights over one step, and find its group's risk or its options."""
    ways, weights = scales.ways, scales.weights
    total, mined, options = 0.0, 0.0, 0
    for e in range(step.first_edge, step.end_edge):
        edge = sweep.edges[e]
        target, at = sweep.states[edge.target], sweep.states[edge.source].at + edge.mines
        if target.fewest == DEAD:
            continue
        factor, through = scales.factors[step.size][edge.mines] * step.scale, 0.0
        k = target.fewest
        while k <= target.most:
            weight = weights[at + k] * factor
            if scales.existence:
                weight = 1.0 if weight > 0.0 else 0.0
            weights[target.at + k] += weight
            through += weight * ways[target.at + k]
            k += 1
        total += through
        mined += through * edge.mines
        options |= (through > 0.0) << edge.mines
    step.risk = mined / (total * step.size)
    if scales.existence:
        step.options = options


@kernel
def weigh_groups(scales: Record, sweep: Record) -> None:
    """After `weigh_layouts`: each step's risk or, for existence, its options."""
    fill(scales.weights, 0, scales.used, 0.0)
    length = scales.span + 1
    for number in range(sweep.component_count - 1, -1, -1):
        length -= spread(sweep, number)
        _weigh_root(scales, sweep, number, length)
    for number in range(sweep.step_count):
        _weigh_step(scales, sweep, sweep.steps[number])


@kernel
def log_layouts(scales: Record, sweep: Record) -> float:
    """The logarithm of the number of layouts, once they are weighed."""
    factor, logarithm = scales.total, 0.0
    for number in range(sweep.step_count):
        factor /= sweep.steps[number].scale
        if not 1e-30 < factor < 1e30:
            factor, logarithm = 1.0, logarithm + math.log(factor)
    logarithm += math.log(factor)
    if scales.mines == UNKNOWN_TOTAL:  # then each layout counts the tilt once for each mine
        return float(logarithm + scales.interior * math.log1p(scales.tilt))
    cells, inside = scales.interior + 1.0, scales.anchor
    logarithm += math.lgamma(cells) - math.lgamma(inside + 1.0) - math.lgamma(cells - inside)
    return float(logarithm - (scales.mines - inside) * math.log(scales.tilt))
