"""Words for the mine count."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from sapper.analysis.clues import Clue, cells_of, components
from sapper.analysis.subsets import totals
from sapper.position import Cell
from sapper.position.names import counted, listing
from sapper.proof.count import Remainder
from sapper.proof.deduction import Facts
from sapper.proof.steps import Phrase, Role, Sentence
from sapper.proof.wording.voice import MOST_NAMED, Voice, joined, phrases, plural, pointing, say

Groups = list[tuple[list[Clue], list[int]]]  # linked clues, and the totals that they allow


def mine_count(voice: Voice, places: tuple[Cell, ...], found: Facts) -> list[Sentence]:
    left = Remainder.of(voice.clues.position).given(voice.known)
    cited = [voice.left(at) for at in places]
    cell, mine = min(found.items())
    opening = _mines_left(voice, left)
    if cell not in cells_of(cited) and (direct := _direct(voice, left, _grouped(cited), found)):
        return [opening, *direct]
    opposite = {cell: not mine}
    groups = _grouped([clue.given(opposite) for clue in cited])
    supposed = voice.cells([cell], Role.IF_SAFE if mine else Role.IF_MINE)
    more = "safe" if mine else f"a mine, leaving {left.mines - 1}"
    sentences = [
        opening,
        say("Suppose {} were {}.", supposed, more, depth=1),
        *_refuted(replace(voice, known={**voice.known, **opposite}), left.given(opposite), groups),
        say("That cannot be, so {}.", voice.verdict([cell], mine)),
    ]
    if others := found.keys() - {cell}:
        role = Role.MINE if mine else Role.SAFE
        sentences.append(say("The same goes for {}.", _named(voice, set(others), role)))
    return sentences


def _grouped(clues: list[Clue]) -> Groups:
    return [(group, totals(group)) for group in components(clues)]


def _mines_left(voice: Voice, left: Remainder) -> Sentence:
    total = voice.clues.position.mine_count or 0
    if left.mines == total:
        return say("The board has {}.", counted(total, "mine"))
    if not left.mines:
        return say("{} been found.", plural(total, "The only mine has", f"All {total} mines have"))
    found = total - left.mines
    return say(
        "Of the {} mines, {} {} been found, so {} {} left.",
        *(total, found, plural(found, "has", "have"), left.mines, plural(left.mines, "is", "are")),
    )


def _direct(voice: Voice, left: Remainder, groups: Groups, found: Facts) -> list[Sentence]:
    """The groups take every mine, or leave just enough to fill every other cell."""
    mine = all(found.values())
    inside = cells_of(clue for group, _ in groups for clue in group)
    outside = left.cells - inside
    rest = _named(voice, set(found), Role.MINE if mine else Role.SAFE)
    verdict = (
        plural(found, "is a mine", "are mines") if mine else plural(found, "is safe", "are safe")
    )
    these = pointing(plural(groups, "This group", "These groups"), Role.GROUP, inside)
    of_left = f"of the {counted(left.mines, 'mine')} left"
    if not mine and sum(counts[0] for _, counts in groups) == left.mines:
        if not groups:
            return [say("So {} {}.", rest, verdict)]
        share = "the last mine" if left.mines == 1 else f"at least {left.mines} {of_left}"
        return [
            *_bounds(voice, groups, min, 0),
            say("{} {} {}.", these, plural(groups, "needs", "need"), share),
            say("No mine is left over, so {} {}.", rest, verdict),
        ]
    all_mines = phrases("{} {}", rest, verdict)
    if len(found) > MOST_NAMED:
        all_mines = phrases("{} are mines", pointing("all of them", Role.MINE, found))
    most = sum(counts[-1] for _, counts in groups)
    if mine and most + len(outside) == left.mines:
        if not groups:
            return [
                say(
                    "That is as many as the {} still in doubt, so {}.",
                    counted(len(outside), "cell"),
                    all_mines,
                )
            ]
        room = counted(len(outside), "mine"), counted(len(outside), "other cell")
        return [
            *_bounds(voice, groups, max, 0),
            say("{} can hold at most {} {}.", these, most, of_left),
            say("That leaves {} for just {}, so {}.", *room, all_mines),
        ]
    return []


def _refuted(voice: Voice, left: Remainder, groups: Groups) -> list[Sentence]:
    inside = cells_of(clue for group, _ in groups for clue in group)
    outside = left.cells - inside
    least, most = (sum(pick(counts) for _, counts in groups) for pick in (min, max))
    if least > left.mines:
        end = say(
            "That takes at least {}, with only {} left.",
            counted(least, "mine"),
            left.mines,
            depth=1,
        )
        return [*_bounds(voice, groups, min, 1), end]
    others: list[Phrase] = []
    if outside:
        cells = pointing(counted(len(outside), "other cell"), Role.OTHER, outside)
        others = phrases("even with {} full, ", phrases("the {}", cells))
    if (room := most + len(outside)) < left.mines:
        end = say(
            "So {}there is room for only {} of the {}.",
            others,
            room,
            counted(left.mines, "mine"),
            depth=1,
        )
        return [*_bounds(voice, groups, max, 1), end]
    reached = {0}
    for counts in [*(counts for _, counts in groups), range(len(outside) + 1)]:
        reached = {a + b for a, b in product(reached, counts)}
    ways = listing([str(total) for total in sorted(reached)], "or")
    whole = "With the other cells, that" if outside else "That"
    end = say("{} makes {} mines, but never {}.", whole, ways, left.mines, depth=1)
    return [*_bounds(voice, groups, None, 1), end]


def _bounds(
    voice: Voice, groups: Groups, pick: Callable[[list[int]], int] | None, depth: int
) -> Iterator[Sentence]:
    """What each group must hold: its least, its most, or with no `pick` each possible total."""
    for group, counts in groups:
        if len(group) == 1:
            yield Sentence(voice.introduce(group[0].at).phrases, depth)
            continue
        if len(counts) == 1:
            amount = f"exactly {counted(counts[0], 'mine')}"
        elif pick is None:
            amount = f"{listing([str(count) for count in counts], 'or')} mines"
        else:
            amount = f"at {'least' if pick is min else 'most'} {counted(pick(counts), 'mine')}"
        places = sorted(clue.at for clue in group)
        clues = joined(voice.clue(at) for at in places)
        if len(places) > MOST_NAMED:
            clues = [pointing(f"these {len(places)} clues", Role.CLUE, places)]
        cells = pointing(f"their {len(cells_of(group))} cells", Role.GROUP, cells_of(group))
        yield say("Every way to satisfy {} puts {} in {}.", clues, amount, cells, depth=depth)


def _named(voice: Voice, cells: set[Cell], role: Role) -> Phrase:
    if len(cells) > MOST_NAMED:
        return pointing(f"the other {len(cells)} covered cells", role, cells)
    return voice.cells(cells, role)
