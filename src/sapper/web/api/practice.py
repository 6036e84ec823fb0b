"""Practice puzzles. The server keeps nothing: an answer comes back with its position."""

from pydantic import Field

from sapper import generator
from sapper.proof import Kind, Rule
from sapper.store import Mark
from sapper.web.endpoints import endpoint
from sapper.web.messages import CellField, Json, Message, Question


class Wish(Message):
    topic: str = Field(max_length=40)
    seed: int | None = None


class Answer(Question):
    cell: CellField


@endpoint(engine=False)
def topics() -> list[Json]:
    """Every name that a link may give, with the topic that it stands for."""
    return [
        {
            "name": name,
            "topic": topic,
            "kind": topic.kind if isinstance(topic, Rule) else topic,
            "label": topic.label.capitalize() if isinstance(topic, Kind) else topic.label,
        }
        for name, topic in generator.TOPICS.items()
    ]


@endpoint()
def puzzle(wish: Wish) -> Json:
    made = generator.puzzle(wish.topic, wish.seed)
    return {
        "position": made.position,
        "mines_left": made.position.mines_left,
        "solution": made.solution.to_json(),
    }


@endpoint(marks=Mark.HINT)
def answer(given: Answer) -> Json:
    verdict = generator.judge(given.position.read(), given.cell)
    return {"proof": verdict.proof and verdict.proof.to_json(), "layout": verdict.layout}
