"""The classic lettered examples, answered in their own letters."""

import re

import pytest

import sapper
from sapper.proof import all_proofs, case_tables

COLUMN = "1\ta\n2\tb\n2'\tc\n3\td\nX\te"
CORNER = "X\t2\t1\t1\nX\t4\t2\tX\na\tb\tc\t2"
DIAGRAMS = [  # each with its safe cells and its mines
    ("X\t2\ta\nX\t3\tb\nc\td\tX", "abcd", ""),
    (COLUMN, "", "c"),
    ("1\ta\n2\tb\nX\tc", "c", ""),
    ("1\tX\tX\tX\t2\n3\t5\ta\t4\t2\nX\tX\tb\t3\tX\nX\t\tc\tX\t2", "c", ""),
    ("1\tX\tX\tX\t2\n3\t5\ta\t4\t2\nX\tX\tb\t3\tX\nX\t\t3'\tX\t2", "", ""),
    (CORNER, "b", "ac"),
    (CORNER[:-1] + "-", "", "a"),
]


def letters(position, cells):
    return "".join(sorted(position.labels.get(cell, "") for cell in cells))


@pytest.mark.parametrize(("text", "safe", "mines"), DIAGRAMS)
def test_each_diagram_is_answered_in_its_letters(text, safe, mines):
    position = sapper.Position.parse(text)
    proofs = {cell: p for cell, p in all_proofs(position).items() if cell in position.labels}
    assert letters(position, [cell for cell, p in proofs.items() if not p.is_mine]) == safe
    assert letters(position, [cell for cell, p in proofs.items() if p.is_mine]) == mines
    for proof in proofs.values():
        assert re.search(rf"\b{proof.name}\b", proof.steps[-1].text)


def test_these_are_all_the_diagrams_of_the_reference_text(reference_data):
    text = (reference_data.parent / "spec" / "heuristics.txt").read_text(encoding="utf-8")
    blocks = {block for block in text.split("\n\n") if "\t" in block and block[0] != "@"}
    assert blocks == {diagram for diagram, _, _ in DIAGRAMS[:-1]}


def test_without_the_corner_clue_the_pair_is_even():
    odds = sapper.analyse(sapper.Position.parse(CORNER[:-1] + "-")).mine_probability
    assert odds[2, :3].tolist() == pytest.approx([1, 0.5, 0.5])


def test_the_tables_strike_out_what_another_clue_forbids():
    position = sapper.Position.parse(COLUMN)
    one, two, _, _ = case_tables(position)
    assert [letters(position, case.mines) for case in one.cases] == ["a", "b"]
    assert [letters(position, cells) for cells in two.must_be_false] == ["abc"]
    struck = {letters(position, case.mines): case.ruled_out_by for case in two.cases}
    assert struck == {"ab": (0, 0), "ac": None, "bc": None}
    assert (letters(position, two.mines), two.safe) == ("c", set())
