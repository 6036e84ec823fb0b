"""Exact endgames: the most layouts that any way of playing can win.

A click splits the layouts by the number shown. A safe cell that tells some apart is played with
no branching, and a cell that can show only one number is never played. Each search is given a
score to `beat`: it returns the exact score if that is higher, and otherwise only a bound.

Two layouts are *twins* if they differ by moving a mine to the next cell and no other cell could
show it. At most one of them is won, which tightens the bounds.

Scores are remembered under two keys: the set of layouts and, where a guess is due, that set's
*outline*, which leaves out the settled cells. Lines of play that settle one region in different
ways have the same outline, so the other regions are searched only once.
"""

import numpy as np

from sapper.engine.chance import scramble
from sapper.engine.jit import kernel
from sapper.engine.lanes import LANES, bits, count_bits, load, lowest_bit, splat, store
from sapper.engine.play.listing import LISTING, NO_BIT, bit_of
from sapper.engine.records import Record, pool, structure

UNSOLVED = -1
ANY_MOVE = -1
_PUSHED = -2

PART = structure(start=np.int64, count=np.int64, bound=np.int64, key=np.int64)
FRAME = structure(
    part=PART,  # the layouts still possible, as a run of `order`
    top=np.int64,  # where its own parts begin in `order`
    beat=np.int64,
    best=np.int64,
    best_move=np.int64,
    safe=np.int64,  # the cells that are safe in all its layouts
    move_count=np.int64,
    tried=np.int64,
    tried_cells=np.int64,
    outline=np.int64,  # its second key, or 0 if no guess is due
    parts_left=np.int64,  # a bit for each number of the present move whose score is not exact
    parts_unasked=np.int64,  # and for those of them that have not been searched at all
    searching=np.int64,  # the number that is being searched
    asked=np.int64,  # and the score that it has to beat
    hope=np.int64,  # a bound on the present move, which is exact once no part is left
    moves=(np.int64, 64),  # safe layouts << 6 | the cell's bit, from the safest down
    parts=(PART, 10),  # by the number shown; the last is for a mine
)
MEMO = structure(key=np.int64, score=np.int32, exact=np.int32)
LAYOUT = structure(
    # A number n is kept as n | ~n << 4, and a mine as 0. ORed over layouts, the two halves
    # overlap exactly where numbers differ.
    shows=(np.int8, 64),
    mines=np.int64,
    key=np.int64,
    twin_cells=np.int64,  # cells to which an earlier twin moves one of its mines
    moving=np.int64,  # the cells in which it differs from any twin
    hiding=np.int64,  # the mines that keep those differences from being seen
)
ENDGAME = structure(
    work_left=np.int64,
    depth=np.int64,
    salt=np.int64,  # makes the memo's older entries miss
    memo_mask=np.int64,
    forced_count=np.int64,
    forced=(np.int64, 64),  # sets of cells that are best played out first, in any line of play
    listing=LISTING,
    mined=(np.int64, 64),
    tally=(np.int8, 64),
    frames=(FRAME, 66),
    layouts=pool(LAYOUT, 2),
    order=pool(np.int32, 2 * 66),
    memo=pool(MEMO, 64),
)


@kernel
def _can_swap(mines: int, pair: int, witnesses: int) -> bool:
    return bool(mines & witnesses == witnesses and count_bits(mines & pair) == 1)


@kernel
def _find_twins(endgame: Record, counter: Record, bit: int, other: int) -> None:
    listing, frontier = endgame.listing, counter.frontier
    here, there = listing.cells[bit], listing.cells[other]
    group = frontier.member[here] if bit < frontier.cell_count else -1
    if group != (frontier.member[there] if other < frontier.cell_count else -1):
        return
    pair = 1 << bit | 1 << other
    witnesses = (listing.around[bit] ^ listing.around[other]) & ~pair
    for k in range(listing.count):
        layout = endgame.layouts[k]
        tangled = pair & (layout.moving | layout.hiding) or witnesses & layout.moving
        if tangled and _can_swap(layout.mines, pair, witnesses):
            return  # two twins of one layout need not be twins of each other, and both may be won
    for k in range(listing.count):
        layout = endgame.layouts[k]
        if _can_swap(layout.mines, pair, witnesses):
            layout.twin_cells |= (layout.mines >> other & 1) << bit
            layout.moving |= pair
            layout.hiding |= witnesses


@kernel
def prepare(endgame: Record, counter: Record, work: int) -> None:
    """Get ready to search the layouts in `endgame.listing`, with this much work to spend."""
    listing = endgame.listing
    for k in range(listing.count):
        layout, mines = endgame.layouts[k], listing.layouts[k].mines
        store(layout.shows, 0, 0)
        store(layout.shows, LANES, 0)
        for bit in range(listing.cell_count):
            number = count_bits(mines & listing.around[bit])
            layout.shows[bit] = (number | ~number << 4) * (1 - (mines >> bit & 1))
        layout.key, layout.twin_cells = np.int64(scramble(np.uint64(k + 1))), 0
        layout.mines, layout.moving, layout.hiding, endgame.order[k] = mines, 0, 0, k
    unsure = min(listing.cell_count, counter.frontier.cell_count + counter.frontier.interior)
    for bit in range(unsure):
        for offset in (1, counter.grid.stride):
            other = bit_of(listing, listing.cells[bit] + offset)
            if other != NO_BIT and other < unsure:
                _find_twins(endgame, counter, bit, other)
    places = 256
    while places < listing.count * (16 + listing.count // 128) and 2 * places <= len(endgame.memo):
        places *= 2
    endgame.memo_mask, endgame.work_left, endgame.forced_count = places - 1, work, 0
    endgame.salt = np.int64(scramble(np.uint64(endgame.salt + 1)))


@kernel
def _survey(endgame: Record, part: Record, half: int) -> tuple[int, int, int]:
    """Of 32 cells from `half` on: which can show two numbers, be mined, and be safe.

    Unless one is both safe and telling, also count the layouts with a mine on each.
    """
    shown, ever, stop = splat(0), 0, part.start + part.count
    for k in range(part.start, stop):
        shows = load(endgame.layouts[endgame.order[k]].shows, half)
        shown, ever = shown | shows, ever | bits(shows == 0)
    telling = bits((shown & (shown >> 4)) != 0)
    found = telling << half, ever << half, bits(shown != 0) << half
    if telling & ~ever:
        return found
    for start in range(part.start, stop, 127):  # as many as a lane can count
        mined = splat(0)
        for k in range(start, min(start + 127, stop)):
            mined = mined - (load(endgame.layouts[endgame.order[k]].shows, half) == 0)
        store(endgame.tally, 0, mined)
        for lane in range(LANES):
            endgame.mined[half + lane] = endgame.tally[lane] + (
                endgame.mined[half + lane] if start > part.start else 0
            )
    return found


@kernel
def _outline(endgame: Record, part: Record, unsettled: int) -> int:
    key = np.int64(0)
    for k in range(part.start, part.start + part.count):
        key += np.int64(scramble(np.uint64(~(endgame.layouts[endgame.order[k]].mines & unsettled))))
    endgame.work_left -= part.count // 4
    return int(key)


@kernel
def _recall(endgame: Record, part: Record, key: int) -> bool:
    """Lower a part's bound to what is remembered under this key. True if that is its score."""
    memo = endgame.memo[key & endgame.memo_mask]
    if memo.key != key ^ endgame.salt:
        return False
    part.bound = min(part.bound, memo.score)
    return bool(memo.exact)


@kernel
def _remember(endgame: Record, key: int, score: int, exact: bool) -> None:
    memo = endgame.memo[key & endgame.memo_mask]
    memo.key, memo.score, memo.exact = key ^ endgame.salt, score, exact


@kernel
def _list_moves(endgame: Record, frame: Record) -> None:
    telling = ever = clear = 0
    for half in range(0, endgame.listing.cell_count, LANES):
        more, mined, unmined = _survey(endgame, frame.part, half)
        telling, ever, clear = telling | more, ever | mined, clear | unmined
    frame.safe, frame.move_count, frame.outline = ~ever, 0, 0
    if telling & ~ever:
        frame.moves[0], frame.move_count = frame.part.count << 6 | lowest_bit(telling & ~ever), 1
        return
    if not telling:
        return
    frame.outline = _outline(endgame, frame.part, ever & clear)
    for k in range(endgame.forced_count):
        if endgame.forced[k] & ever & clear:
            telling = endgame.forced[k] & ever & clear
            break
    while telling:
        bit, place = lowest_bit(telling), frame.move_count
        move = (frame.part.count - endgame.mined[bit]) << 6 | bit
        while place and frame.moves[place - 1] < move:
            frame.moves[place] = frame.moves[place - 1]
            place -= 1
        frame.moves[place] = move
        frame.move_count += 1
        telling &= telling - 1


@kernel
def _push(endgame: Record, part: Record, beat: int, top: int) -> Record:
    frame = endgame.frames[endgame.depth]
    endgame.depth += 1
    own = frame.part
    own.start, own.count, own.bound, own.key = part.start, part.count, part.bound, part.key
    frame.top, frame.beat, frame.tried, frame.parts_left, frame.hope = top, beat, 0, 0, 0
    frame.tried_cells = 0
    frame.best, frame.best_move = 1, ANY_MOVE  # whatever is played, one layout is won
    endgame.work_left -= part.count + 12
    _list_moves(endgame, frame)
    return frame


@kernel
def _enter(endgame: Record, part: Record, beat: int, top: int) -> int:
    """A part's score if that is already clear. Otherwise push a frame for it."""
    if part.bound <= max(beat, 1):
        return int(part.bound)
    frame = _push(endgame, part, beat, top)
    if frame.outline and _recall(endgame, frame.part, frame.outline):
        frame.best, frame.move_count = frame.part.bound, 0
    return _PUSHED


@kernel
def _slot(layout: Record, bit: int) -> int:
    shows: int = layout.shows[bit]
    return shows & 15 if shows else 9


@kernel
def _size_parts(endgame: Record, frame: Record, bit: int) -> int:
    """Size the parts that a cell splits the frame into. Returns the cells that it makes safe."""
    unopened, mined = ~(frame.safe | 1 << bit), 0
    for number in range(10):
        frame.parts[number].count = frame.parts[number].bound = frame.parts[number].key = 0
    for k in range(frame.part.start, frame.part.start + frame.part.count):
        layout = endgame.layouts[endgame.order[k]]
        part = frame.parts[_slot(layout, bit)]
        part.count += 1
        part.bound += layout.twin_cells & unopened == 0
        part.key += layout.key
        mined |= layout.mines & (layout.mines >> bit & 1) - 1
    endgame.work_left -= frame.part.count + 12
    return ~mined


@kernel
def _split(endgame: Record, frame: Record, bit: int) -> None:
    """Begin a move: share the frame's layouts among its parts, by what the cell shows."""
    frame.hope = frame.parts_left = 0
    if _size_parts(endgame, frame, bit) & frame.tried_cells:
        return  # a move already tried is safe whenever this one is, so it is at least as good
    frame.tried_cells |= 1 << bit
    end, hope, left = frame.top, 0, 0
    for number in range(9):
        part = frame.parts[number]
        end += part.count
        part.start, exact = end, part.bound <= 1 or _recall(endgame, part, part.key)
        hope, left = hope + part.bound, left | (not exact) << number
    frame.hope, frame.parts_left, frame.parts_unasked = hope, left, left
    frame.parts[9].start = frame.top + frame.part.count
    if left and hope > max(frame.best, frame.beat):
        for k in range(frame.part.start, frame.part.start + frame.part.count):
            part = frame.parts[_slot(endgame.layouts[endgame.order[k]], bit)]
            part.start -= 1
            endgame.order[part.start] = endgame.order[k]


@kernel
def _search_part(endgame: Record, frame: Record, bar: int) -> int:
    """Enter a part, to find losses enough to bring the move down to the bar.

    A small loss is far cheaper to prove than a score, so each part is first asked only for its
    share. Any that are then still inexact are asked for all that is missing.
    """
    left, size = frame.parts_unasked or frame.parts_left, 0
    number = lowest_bit(left)
    while left:
        size += frame.parts[lowest_bit(left)].bound
        if frame.parts[lowest_bit(left)].bound < frame.parts[number].bound:
            number = lowest_bit(left)
        left &= left - 1
    part, missing = frame.parts[number], frame.hope - bar
    if frame.parts_unasked:
        missing = (missing * part.bound + size - 1) // size
    frame.parts_unasked &= ~(1 << number)
    frame.searching, frame.asked = number, part.bound - missing
    return _enter(endgame, part, frame.asked, frame.top + frame.part.count)


@kernel
def _score_part(frame: Record, score: int) -> None:
    part = frame.parts[frame.searching]
    frame.hope, part.bound = frame.hope - part.bound + score, score
    if score > frame.asked:
        frame.parts_left &= ~(1 << frame.searching)


@kernel
def _next_move(endgame: Record, frame: Record) -> bool:
    """Score the move just searched, and split by the next. False if none can do better."""
    if frame.tried and (frame.hope > frame.best or frame.best_move == ANY_MOVE):
        frame.best, frame.best_move = max(frame.hope, 1), frame.moves[frame.tried - 1] & 63
    if frame.tried == frame.move_count:
        return False
    most = min(frame.moves[frame.tried] >> 6, frame.part.bound)
    if (frame.tried or frame.beat > 0) and most <= max(frame.best, frame.beat):
        frame.best = max(frame.best, most)
        return False
    frame.tried += 1
    _split(endgame, frame, frame.moves[frame.tried - 1] & 63)
    return True


@kernel
def solve(endgame: Record, first_move: int) -> int:
    """The layouts won by best play after this cell's bit, or after ANY_MOVE; or UNSOLVED.

    The best move is left in `endgame.frames[0].best_move`: ANY_MOVE if no cell tells anything.
    """
    whole = endgame.frames[65].part
    whole.start, whole.count, whole.bound = 0, endgame.listing.count, endgame.listing.count
    endgame.depth = 0
    frame = _push(endgame, whole, 0, whole.count)
    if first_move != ANY_MOVE:
        frame.moves[0], frame.move_count = whole.count << 6 | first_move, 1
    while endgame.work_left > 0:
        frame = endgame.frames[endgame.depth - 1]
        bar = max(frame.best, frame.beat)
        if frame.parts_left and frame.hope > bar:
            score = _search_part(endgame, frame, bar)
        elif _next_move(endgame, frame):
            continue
        elif endgame.depth == 1:
            return int(frame.best)
        else:
            score = min(frame.best, frame.part.bound)
            _remember(endgame, frame.part.key, score, score > frame.beat)
            if frame.outline:
                _remember(endgame, frame.outline, score, score > frame.beat)
            endgame.depth -= 1
            frame = endgame.frames[endgame.depth - 1]
        if score != _PUSHED:
            _score_part(frame, score)
    return UNSOLVED
