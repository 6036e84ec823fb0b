"""A game as the page is shown it. Nothing here tells of the layout until the game is over."""

from sapper.game import Game, Status
from sapper.position import cells_where
from sapper.reviewer.figures import measure
from sapper.store import Record
from sapper.web.messages import Json, PositionMessage
from sapper.web.play.setup import finished_board


def game_json(record: Record) -> Json:
    game, position = record.game, record.game.position
    return {
        "id": record.id,
        "status": game.status,
        "position": PositionMessage.of(position),
        "mines_left": position.mines_left,
        "moves": len(game.actions),
        "last_cell": game.exploded or (game.actions[-1].cell if game.actions else None),
        "marks": sorted(record.marks),
        "setup": {
            "width": game.width,
            "height": game.height,
            "mines": game.mine_count,
            "start": game.start,
            "no_guess": record.no_guess,
            "grade": record.grade,
        },
        "result": _result_json(record) if game.over else None,
    }


def _result_json(record: Record) -> Json:
    figures = measure(record.game, record.clicks, record.seconds)
    return {
        "rows": _revealed_rows(record.game),
        "code": finished_board(record).code,
        "bbbv": figures.bbbv,
        "solved_bbbv": figures.solved_bbbv,
        "bbbv_per_second": figures.bbbv_per_second,
        "ioe": figures.ioe,
        "openings": figures.openings,
        "islands": figures.islands,
        "clicks": figures.clicks.total,
    }


def _revealed_rows(game: Game) -> list[str]:
    """After a loss, `*` is a mine with no flag, `!` the fatal one and `W` a wrong flag."""
    rows = [list(row) for row in game.position.rows]
    if game.status is Status.LOST:
        mines, flags = set(cells_where(game.layout)), game.flags
        for row, col in mines ^ flags:
            rows[row][col] = "*" if (row, col) in mines else "W"
    if game.exploded:
        rows[game.exploded[0]][game.exploded[1]] = "!"
    return ["".join(row) for row in rows]
