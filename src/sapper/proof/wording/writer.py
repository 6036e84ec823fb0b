"""From a list of deductions to the steps of a proof."""

from collections.abc import Iterable, Mapping
from math import comb

from sapper.analysis.clues import cells_of
from sapper.position import Cell
from sapper.proof.cases import MOST_CASES, readable_chain
from sapper.proof.deduction import Deduction, Facts, proved
from sapper.proof.local import PATTERNS, pair_rule
from sapper.proof.rules import Kind, Rule
from sapper.proof.search import Search
from sapper.proof.steps import Sentence, Step
from sapper.proof.tables import squeeze
from sapper.proof.wording import cases, count, local
from sapper.proof.wording.voice import Voice, say


class Writer:
    """Words the deductions of one position. A step that many proofs share is worded once."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._clues = search.clues
        self._written: dict[object, Step] = {}

    def steps(self, deductions: Iterable[Deduction]) -> tuple[Step, ...]:
        known: dict[Cell, bool] = {}
        steps = []
        for deduction in deductions:
            if found := {c: mine for c, mine in deduction.found.items() if c not in known}:
                steps.append(self._step(deduction, known, found))
                known.update(found)
        return tuple(steps)

    def given(self, cell: Cell, flagged: bool) -> Step:
        voice = Voice(self._clues, {})
        why = "Flags are taken on trust, so {}." if flagged else "The position says that {}."
        return _step(Rule.GIVEN, (), {cell: True}, [say(why, voice.verdict([cell], True))])

    def first_click(self, cell: Cell) -> Step:
        verdict = Voice(self._clues, {}).verdict([cell], False)
        sentence = say(
            "The mines are laid after the first click, and never under it, so {}.", verdict
        )
        return _step(Rule.FIRST_CLICK, (), {cell: False}, [sentence])

    def _step(self, deduction: Deduction, known: Facts, found: Facts) -> Step:
        counting = deduction.rule is Rule.MINE_COUNT
        near = known if counting else cells_of(self._clues[at] for at in deduction.clues)
        shown = {cell: known[cell] for cell in near if cell in known}
        key = deduction, frozenset(shown)
        if key not in self._written:
            step = None if counting else _by_one_clue(Voice(self._clues, shown), deduction, found)
            self._written[key] = step or _worded(self._as_found(deduction, shown), deduction, found)
        return self._written[key]

    def _as_found(self, deduction: Deduction, shown: Facts) -> Voice:
        """A voice that knows no more than the search did, so the argument keeps its shape."""
        round_of = self._search.round_of
        found_in = round_of(deduction.found)
        return Voice(self._clues, {c: shown[c] for c in shown if round_of([c]) < found_in})


def _by_one_clue(voice: Voice, deduction: Deduction, found: Facts) -> Step | None:
    """Also for a harder deduction, if earlier steps have left one of its clues able to do it."""
    for clue in map(voice.left, deduction.clues):
        if clue.need in (0, len(clue.cells)) and clue.cells.issuperset(found):
            if clue.need:
                return _step(Rule.ALL_MINES, (clue.at,), found, local.all_mines(voice, clue.at))
            return _step(Rule.ALL_SAFE, (clue.at,), found, local.all_safe(voice, clue.at))
    return None


def _worded(voice: Voice, deduction: Deduction, found: Facts) -> Step:
    rule, places = deduction.rule, deduction.clues
    if rule is Rule.MINE_COUNT:
        return _step(rule, places, found, count.mine_count(voice, places, found))
    cited = [voice.left(at) for at in places]
    if rule in PATTERNS:
        return _step(rule, places, found, local.pattern(voice, places, deduction.found))
    if rule.kind is Kind.PAIRS:
        return _step(pair_rule(*cited), places, found, local.pair(voice, *places))
    if rule is Rule.CASES:
        most = squeeze(cited[0], cited[1:])
        if most is not None and comb(len(cited[0].cells), cited[0].need) > MOST_CASES:
            return _step(rule, places, found, cases.squeezed(voice, cited, found, most))
        short = voice.lettering(cited[0].cells)
        return _step(rule, places, found, cases.table(short, voice, cited, found), short.letters)
    [(cell, mine)] = found.items()
    if chain := readable_chain(cited, cell, mine):
        return _step(rule, places, found, cases.chain(voice, chain))
    return _step(rule, places, found, cases.exhaustion(voice, cited, cell, mine))


def _step(
    rule: Rule,
    clues: tuple[Cell, ...],
    found: Facts,
    sentences: list[Sentence],
    letters: Mapping[Cell, str] | None = None,
) -> Step:
    safe, mines = (frozenset(proved(found, found, mine)) for mine in (False, True))
    return Step(rule, clues, safe, mines, tuple(sentences), letters or {})
