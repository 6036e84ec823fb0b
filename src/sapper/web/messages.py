"""The JSON that the page and the server share. `static/lib/types.js` is its twin."""

from typing import Annotated, Any, Self, TypeAlias

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import to_json

from sapper.analysis import Analysis
from sapper.errors import ImpossiblePositionError, SapperError
from sapper.guess import Move
from sapper.position import MAX_SIDE, Position, Side, Start, cells_where
from sapper.position.position import SYMBOLS

Json: TypeAlias = dict[str, Any]
Coordinate: TypeAlias = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
CellField: TypeAlias = tuple[Coordinate, Coordinate]
MineCount: TypeAlias = Annotated[int, Field(ge=0, le=MAX_SIDE**2)]
_Row: TypeAlias = Annotated[str, Field(pattern=r"^[0-8.FX-]+$", max_length=MAX_SIDE)]
_Label: TypeAlias = tuple[Coordinate, Coordinate, Annotated[str, Field(max_length=8)]]

_CODES = np.zeros(128, np.int8)
_CODES[[ord(symbol) for symbol in SYMBOLS.values()]] = list(SYMBOLS)


class Message(BaseModel):
    """The base of everything that the page sends."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class PositionMessage(Message):
    """A `Position` on the wire, in either direction."""

    rows: list[_Row] = Field(min_length=1, max_length=MAX_SIDE)
    mine_count: MineCount | None = None
    cut: list[Side] = Field(default=[], max_length=len(Side))
    start: Start | None = None
    labels: list[_Label] = Field(default=[], max_length=MAX_SIDE**2)

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls.model_construct(
            rows=position.rows,
            mine_count=position.mine_count,
            cut=sorted(position.cut),
            start=position.start,
            labels=[(*cell, label) for cell, label in position.labels.items()],
        )

    def read(self) -> Position:
        cells = [_CODES[np.frombuffer(row.encode(), np.uint8)] for row in self.rows]
        labels = {(row, col): label for row, col, label in self.labels}
        return Position(cells, self.mine_count, cut=self.cut, start=self.start, labels=labels)


class Question(Message):
    """The base of every question about a position."""

    position: PositionMessage


def analysis_json(analysis: Analysis) -> Json:
    """Take certainty from `safe` and `mines`: the odds are rounded, to keep the message short."""
    return {
        "probability": analysis.mine_probability.round(6).tolist(),
        "safe": cells_where(analysis.safe_mask),
        "mines": cells_where(analysis.mine_mask),
        "exact": analysis.exact,
        "density": analysis.density,
        "too_wide": analysis.too_wide,
        "first_click": analysis.first_click,
    }


def guess_json(move: Move) -> Json:
    """The best move first, and then its rivals."""
    figures = "cell", "safety", "progress", "win_probability", "optimal"
    moves = [{name: getattr(each, name) for name in figures} for each in (move, *move.rivals)]
    return {"moves": moves, "reason": move.reason, "exact": move.exact}


def encode(value: object) -> bytes:
    """JSON for plain values, dataclasses, NumPy values and positions. NaN becomes null."""
    return to_json(value, inf_nan_mode="null", fallback=_simplify)


def _simplify(value: object) -> object:
    if isinstance(value, Position):
        return PositionMessage.of(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} has no JSON form.")


def error_json(error: SapperError | ValidationError) -> Json:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the message"
        return {"error": f"Cannot read {where}: {first['msg']}."[:300], "kind": "UnreadableError"}
    answer: Json = {"error": str(error), "kind": type(error).__name__}
    if isinstance(error, ImpossiblePositionError):
        answer |= {"clues": error.clues, "uses_mine_count": error.uses_mine_count}
    return answer
