"""Words for a table of cases, and for a chain."""

from collections.abc import Collection, Iterator, Sequence

from sapper.analysis.clues import Clue, cells_of
from sapper.position import Cell
from sapper.position.names import counted, listing
from sapper.proof.chains import Chain, Clash, Link
from sapper.proof.deduction import Facts
from sapper.proof.steps import Phrase, Role, Sentence
from sapper.proof.tables import Case, CaseTable, case_table
from sapper.proof.wording.voice import Voice, joined, phrases, plural, pointing, say


def table(voice: Voice, plain: Voice, cited: list[Clue], found: Facts) -> list[Sentence]:
    """The first clue's cases. `voice` calls its cells by letters, `plain` by their full names."""
    first, *others = cited
    cases = case_table(first, others)
    sentences = [plain.introduce(cases.clue)]
    if voice.letters:
        sentences.append(say("Call them {}.", voice.cells(cases.cells, Role.GROUP)))
    if cases.need > 1:
        sentences.append(say("Its mines could be {}.", _ways(voice, cases.cases, Role.GROUP, "or")))
    for other in others:
        for alike in _objections(cases, other, first):
            limit = _limit(voice, other, first, alike[0].too_many)
            struck = _ways(voice, alike, Role.STRUCK)
            sentences.append(say("{}, which rules out {}.", limit, struck))
    sentences.append(say("That leaves {}.", _ways(voice, cases.survivors, Role.GROUP, "or")))
    how = {1: "So", 2: "Either way,"}.get(len(cases.survivors), "In every case,")
    if own := {cell: found[cell] for cell in cases.cells if cell in found}:
        sentences.append(say("{} {}.", how, plain.verdicts(own)))
        how = "Also,"
    return [*sentences, *_knock_ons(voice, first, others, found, how)]


def squeezed(voice: Voice, cited: list[Clue], found: Facts, most: bool) -> list[Sentence]:
    """The cases of the first clue in bulk: each other clue limits its own share of the cells."""
    first, *others = cited
    sentences = [voice.introduce(first.at)]
    sentences += [say("{}.", _limit(voice, other, first, most)) for other in others]
    rest = first.cells - cells_of(others)
    clue = voice.clue(first.at)
    if not most:
        start = phrases("That already makes {}, all that {} needs", first.need, clue)
    elif rest:
        cells = plural(rest, "its one other cell", f"all {len(rest)} of its other cells")
        start = phrases(
            "To reach {}, {} needs the most that each allows plus {}", first.need, clue, cells
        )
    else:
        start = phrases("To reach {}, {} needs the most that each allows", first.need, clue)
    own = rest & found.keys()
    end = phrases(", so {}", voice.verdict(own, most)) if own else []
    knock_ons = _knock_ons(voice, first, others, found, "Also," if own else "So")
    return [*sentences, say("{}{}.", start, end), *knock_ons]


def _knock_ons(
    voice: Voice, first: Clue, others: list[Clue], found: Facts, how: str
) -> Iterator[Sentence]:
    """What the surviving cases mean for the other clues' own cells."""
    cases, told = case_table(first, others), set(first.cells)
    for other in others:
        if not (cells := (cases.knock_on(other).keys() & found.keys()) - told):
            continue
        told |= cells
        mine = found[min(cells)]
        shared = voice.cells(other.cells & first.cells, Role.OTHER)
        gets = counted(other.need - mine * len(other.cells - first.cells), "mine")
        if mine:
            template = "{} {} gets only {} in {}, and needs every other cell it has: {}."
        else:
            template = "{} {} gets {} in {}, and needs no more: {}."
        verdict = voice.verdict(cells, mine)
        yield say(template, how, voice.clue(other.at), gets, shared, verdict)
        how = "Likewise,"


def _ways(voice: Voice, cases: Sequence[Case], role: Role, joiner: str = "and") -> Phrase:
    ways = ["+".join(map(voice.name, case.mines)) for case in cases]
    return pointing(listing(ways, joiner), role, {cell for case in cases for cell in case.mines})


def _objections(cases: CaseTable, other: Clue, first: Clue) -> list[list[Case]]:
    """The cases that a clue rules out, in a list for each reason that it has."""
    struck = [case for case in cases.cases if case.ruled_out_by == other.at]
    if other.cells <= first.cells:  # it needs an exact number, which is reason for them all
        return [struck] if struck else []
    reasons = ([case for case in struck if case.too_many is most] for most in (True, False))
    return [alike for alike in reasons if alike]


def _limit(voice: Voice, other: Clue, first: Clue, most: bool) -> list[Phrase]:
    """The `most` mines, or else the fewest, that one clue allows in its share of the first."""
    shared, own = other.cells & first.cells, other.cells - first.cells
    if not own:
        limit = f"needs exactly {counted(other.need, 'mine')}"
    elif most:
        limit = f"allows at most {counted(other.need, 'mine')}"
    else:
        limit = f"needs at least {counted(other.need - len(own), 'mine')}"
    aside = _aside(voice, other, () if most else own)
    cells = voice.cells(shared, Role.OTHER)
    return phrases("{}{} {} in {}", voice.clue(other.at), aside, limit, cells)


def _aside(voice: Voice, clue: Clue, elsewhere: Collection[Cell] = ()) -> list[Phrase]:
    """What else a clue has, where its number alone would not explain the next words."""
    parts: list[list[Phrase]] = []
    if mines := voice.mines_beside(clue.at):
        parts.append(phrases("{} found", pointing(counted(len(mines), "mine"), Role.MINE, mines)))
    if elsewhere:
        others = pointing(counted(len(elsewhere), "other cell"), Role.GROUP, elsewhere)
        parts.append(phrases("only {}", others))
    return phrases(", with {},", joined(parts)) if parts else []


def chain(voice: Voice, supposed: Chain) -> list[Sentence]:
    end = say("That cannot be, so {}.", voice.verdict([supposed.cell], not supposed.mine))
    return [*_supposing(voice, supposed, {}, 1), end]


def _supposing(voice: Voice, chain: Chain, outer: Facts, depth: int) -> Iterator[Sentence]:
    supposed = {**outer, chain.cell: chain.mine}
    opening = "Suppose {} were {}." if depth == 1 else "Now suppose {} were {} as well."
    cell = _supposed(voice, [chain.cell], chain.mine)
    yield say(opening, cell, _state([chain.cell], chain.mine), depth=depth)
    for link in chain.links:
        if isinstance(link, Link):
            yield _link(voice, link, supposed, depth)
            supposed.update(dict.fromkeys(link.cells, link.mine))
        else:
            yield from _supposing(voice, link, supposed, depth + 1)
            supposed[link.cell] = mine = not link.mine
            cell = _supposed(voice, link.cells, mine)
            yield say("So {} would have to be {}.", cell, _state(link.cells, mine), depth=depth)
    yield _clash(voice, chain.clash, supposed, depth)


def _link(voice: Voice, link: Link, supposed: Facts, depth: int) -> Sentence:
    clue = voice.clue(link.clue.at)
    if link.partner:
        own, other = link.clue.given(supposed), link.partner.given(supposed)
        shared, partner = voice.cells(own.cells & other.cells, Role.GROUP), voice.clue(other.at)
        if link.mine:
            most = counted(other.need, "mine")
            why = phrases("{} would allow at most {} in {}, so ", partner, most, shared)
            why += phrases("{} would need every other cell it has", clue)
        else:
            least = counted(own.need, "mine")
            why = phrases(
                "{} would need {} in {}, which satisfies {}", partner, least, shared, clue
            )
    elif link.mine:
        why = phrases("{} would need every cell it has left", clue)
    else:
        its = plural(voice.number(link.clue.at), "its mine", "all its mines")
        why = phrases("{} would have {}", clue, its)
    cells = _supposed(voice, link.cells, link.mine)
    return say("Then {}, making {} {}.", why, cells, _state(link.cells, link.mine), depth=depth)


def _clash(voice: Voice, clash: Clash, supposed: Facts, depth: int) -> Sentence:
    if clash.short and clash.full:
        short, full = clash.short.given(supposed), clash.full.given(supposed)
        least = short.need - len(short.cells - full.cells)
        return say(
            "But then {} would need {}{} in {}, where {} would allow {}.",
            voice.clue(short.at, Role.BROKEN),
            "" if least == short.need else "at least ",
            counted(least, "mine"),
            voice.cells(short.cells & full.cells, Role.GROUP),
            voice.clue(full.at, Role.BROKEN),
            f"only {full.need}" if full.need else "none",
            depth=depth,
        )
    broken = clash.short or clash.full
    assert broken
    left, clue = broken.given(supposed), voice.clue(broken.at, Role.BROKEN)
    has = voice.number(broken.at) - left.need
    if clash.full:
        return say("But then {} would touch {}.", clue, counted(has, "mine"), depth=depth)
    room = has + len(left.cells)
    reach = f"room for only {counted(room, 'mine')}" if room else "nowhere to put a mine"
    return say("But then {} would have {}.", clue, reach, depth=depth)


def _supposed(voice: Voice, cells: Collection[Cell], mine: bool) -> Phrase:
    return voice.cells(cells, Role.IF_MINE if mine else Role.IF_SAFE)


def _state(cells: Collection[Cell], mine: bool) -> str:
    return plural(cells, "a mine", "mines") if mine else "safe"


def exhaustion(voice: Voice, cited: list[Clue], cell: Cell, mine: bool) -> list[Sentence]:
    """For an argument with too many branches to read."""
    cells = cells_of(cited) - {cell}
    return [
        say(
            "Suppose {} were {}.",
            _supposed(voice, [cell], not mine),
            _state([cell], not mine),
            depth=1,
        ),
        say(
            "Then no way of placing mines in the {} would satisfy {}; "
            "there are too many ways to list, and each has been checked.",
            pointing(f"{len(cells)} other cells", Role.GROUP, cells),
            pointing(f"these {len(cited)} clues", Role.BROKEN, [clue.at for clue in cited]),
            depth=1,
        ),
        say("So {}.", voice.verdict([cell], mine)),
    ]
