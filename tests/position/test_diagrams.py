import re

import pytest

from sapper import Position, UnreadableError
from sapper.position.text import transcribe

DIAGRAM = "X\t2\t1\t2\n2\ta\tb\t-\n1'\t\tc\tX"


@pytest.fixture(scope="module")
def heuristics(reference_data):
    return (reference_data.parent / "spec" / "heuristics.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        DIAGRAM,
        DIAGRAM.upper(),
        DIAGRAM.lower(),
        DIAGRAM.expandtabs(),
        DIAGRAM.replace("\t", "    "),
        DIAGRAM.replace("\t", ","),
        DIAGRAM.replace("'", "\u2019"),
        f"7.\n\n{DIAGRAM}\n\n@\tproves\n2\ta or b\n",
    ],
)
def test_letters_primes_and_empty_fields(text):
    position = Position.parse(text)
    assert position.rows == ["X212", "2..-", "1..X"]
    assert position.labels == {(1, 1): "a", (1, 2): "b", (2, 0): "1'", (2, 1): "d", (2, 2): "c"}
    assert (position.name((1, 2)), position.name((0, 1))) == ("b", "R1C2")


def test_a_row_may_have_lost_its_last_tab():
    assert Position.parse("1\ta\n1\nb\tc").rows == ["1.", "1.", ".."]


def test_f_is_a_flag_until_the_letters_reach_it():
    assert Position.parse("a b F\n1 2 1").rows == ["..F", "121"]
    assert Position.parse("d e f\n1 2 1").rows == ["...", "121"]


def test_a_border_clue_that_affects_nothing_is_noted_only_in_a_lettered_diagram():
    read = transcribe("a\t1\tX\t2\nb\t1\t1\t1")
    assert Position(read.cells).rows == [".1X-", ".111"]
    assert "The 2 at R1C4" in read.notes[0]
    assert Position.parse(".\t1\tX\t2\n.\t1\t1\t1").rows == [".1X2", ".111"]


def test_a_letter_names_one_cell():
    with pytest.raises(UnreadableError):
        Position.parse("a 1\na 1")


def test_every_diagram_of_the_heuristics_as_it_stands(heuristics):
    paragraphs = heuristics.split("\n\n")
    diagrams = [text for text in paragraphs if "\t" in text and not text.startswith("@")]
    assert [Position.parse(text).rows for text in diagrams] == [
        ["X2.", "X3.", "..X"],
        ["1.", "2.", "2.", "3.", "X."],
        ["1.", "2.", "X."],
        ["1.", "2.", "2.", "3.", "X."],
        ["1XXX-", "35.42", "XX.3X", "X..X2"],
        ["1XXX-", "35.42", "XX.3X", "X.3X2"],
        ["X211", "X42X", "...2"],
    ]
    assert Position.parse(diagrams[5]).name((3, 1)) == "c"


def test_an_example_may_be_pasted_with_its_number_and_its_working(heuristics):
    examples = re.findall(r"^\d\.\n\n(.*?)(\n\n@.*?Therefore.*?$)", heuristics, re.S | re.M)
    assert len(examples) == 3
    for diagram, working in examples:
        assert Position.parse(f"1.\n\n{diagram}{working}") == Position.parse(diagram)
