"""Kernels that gather lessons from self-play, and describe them to the networks."""

import numpy as np
from numpy.typing import NDArray

from sapper.engine.chance import below, roll, uniform
from sapper.engine.codes import SAFE
from sapper.engine.counter import count
from sapper.engine.grid import frame
from sapper.engine.jit import entry, kernel
from sapper.engine.logic import STUCK
from sapper.engine.play.cell_features import describe_cell
from sapper.engine.play.choosing import choose
from sapper.engine.play.lookahead import list_outcomes, shortlist, survey_position
from sapper.engine.play.player import (
    JUDGED,
    MAX_OPTIONS,
    SOLVED,
    copy_option,
    log_weight,
    safety_of,
)
from sapper.engine.play.playout import dodge, imagine, play_out, reach_guess
from sapper.engine.play.selfplay import begin_game
from sapper.engine.records import Record, Span, Word, pool, structure

RIVALS = 7  # cells tried in each position
_FAVOURITES = 5  # of those, the first network's best; the others are drawn from its next best
GRID_CELLS = 800

# A position that called for judgement, some cells, and the mean score of playouts after each.
LESSON = structure(
    width=np.int64,
    height=np.int64,
    mine_count=np.int64,
    rival_count=np.int64,
    rivals=(np.int64, RIVALS),
    shares=(np.float32, (RIVALS, 9)),  # of the playouts, by the number shown
    scores=(np.float32, (RIVALS, 9)),  # each share, times its mean score
    cells=(np.int8, GRID_CELLS),
)
NOTEBOOK = structure(count=np.int64, playouts=np.int64, lessons=pool(LESSON))


@kernel
def _pick_rivals(player: Record, dice: Record, lesson: Record) -> None:
    shortlist(player, MAX_OPTIONS)
    lesson.rival_count = min(player.option_count, RIVALS)
    for place in range(lesson.rival_count):
        pick = place + below(dice, player.option_count - place) * (place >= _FAVOURITES)
        lesson.rivals[place] = player.options[pick].cell
        copy_option(player.options[place], player.options[pick])


@kernel
def _take_lesson(notebook: Record, player: Record, scout: Record, dice: Record) -> None:
    lesson, counter, grid = notebook.lessons[notebook.count], player.counter, player.counter.grid
    notebook.count += 1
    lesson.width, lesson.height, lesson.mine_count = grid.width, grid.height, grid.mine_count
    for index in range(grid.end):
        lesson.cells[index] = grid.cells[index]
    _pick_rivals(player, dice, lesson)
    for _ in range(notebook.playouts):
        seed = roll(dice)
        imagine(scout, counter, seed)
        scout.spoiled = False
        for k in range(lesson.rival_count):
            score = play_out(scout, counter, lesson.rivals[k], seed)
            lesson.shares[k][scout.shown] += 1.0 / notebook.playouts
            lesson.scores[k][scout.shown] += score / notebook.playouts


@entry
def study_game(notebook: Record, table: Record, player: Record, scout: Record, seed: Word) -> None:
    """Play one game, past any mine, and take a lesson at each guess that called for judgement."""
    begin_game(table, player, seed)
    odds = 1.0
    while notebook.count < len(notebook.lessons) and reach_guess(player, table.field) == STUCK:
        choose(player)
        cell, odds = player.choice.cell, odds * player.choice.safety
        if player.method == SOLVED or odds < 0.2:  # few real games get this far
            return
        # Early positions are many, alike and slow to play out, so most are passed over.
        wanted = uniform(table.spare.dice) < 1.1 - player.log_layouts / 270
        if player.method == JUDGED and wanted:
            _take_lesson(notebook, player, scout, table.spare.dice)
        if table.field.mined[cell]:
            dodge(player.counter, table.field, table.spare, cell)
        player.counter.grid.cells[cell] = SAFE


@kernel
def _write_row(rows: NDArray[np.float32], row: int, values: Span) -> None:
    for k in range(rows.shape[1]):
        rows[row, k] = values[k]


@entry
def describe_lessons(
    notebook: Record,
    player: Record,
    contexts: NDArray[np.float32],
    cells: NDArray[np.float32],
    safeties: NDArray[np.float32],
    positions: NDArray[np.float32],
    chances: NDArray[np.float32],
    owners: NDArray[np.int64],
) -> int:
    """Write both networks' inputs for every lesson. Returns the rows of `positions` written.

    `cells` and `safeties` have a row for each of a lesson's RIVALS; for each position that might
    follow, `owners` gives that row times 9, plus the number shown.
    """
    counter, option, rows = player.counter, player.options[0], 0
    for number in range(notebook.count):
        lesson = notebook.lessons[number]
        frame(counter.grid, lesson.width, lesson.height, lesson.mine_count)
        for index in range(counter.grid.end):
            counter.grid.cells[index] = lesson.cells[index]
        count(counter)
        player.log_layouts = log_weight(counter)
        survey_position(player)
        _write_row(contexts, number, player.context)
        for k in range(lesson.rival_count):
            describe_cell(player.features, counter, lesson.rivals[k])
            _write_row(cells, number * RIVALS + k, player.features.values)
        for k in range(lesson.rival_count):
            option.cell, option.safety = lesson.rivals[k], safety_of(counter, lesson.rivals[k])
            safeties[number * RIVALS + k] = option.safety
            for j in range(player.outcome_count if list_outcomes(player, option) else 0):
                _write_row(positions, rows, player.outcomes[j].values)
                chances[rows] = player.outcomes[j].chance
                owners[rows] = (number * RIVALS + k) * 9 + player.outcomes[j].number
                rows += 1
    return rows
