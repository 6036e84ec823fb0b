"""Words for one clue, two clues and the named rows."""

from sapper.position import Cell
from sapper.position.names import counted, listing
from sapper.proof.deduction import Facts, proved
from sapper.proof.steps import Phrase, Role, Sentence
from sapper.proof.wording.voice import Voice, phrases, plural, pointing, say


def all_safe(voice: Voice, at: Cell) -> list[Sentence]:
    cells, mines = voice.left(at).cells, voice.mines_beside(at)
    if not mines:
        return [
            say("{} has no mine next to it, so {}.", voice.clue(at), voice.verdict(cells, False))
        ]
    its = plural(mines, "its mine", f"{'both' if len(mines) == 2 else 'all'} its mines")
    has = voice.cells(mines, Role.MINE)
    return [
        say("{} already has {}: {}.", voice.clue(at), its, has),
        say("It can have no more, so {}.", voice.verdict(cells, False)),
    ]


def all_mines(voice: Voice, at: Cell) -> list[Sentence]:
    cells, mines = voice.left(at).cells, voice.mines_beside(at)
    safe = proved(voice.clues[at].cells, voice.known, False)
    start = phrases("{}", voice.clue(at))
    if safe:
        start = phrases("With {} safe, {}", voice.cells(safe, Role.SAFE), start)
    if mines:
        has = pointing(counted(len(mines), "mine"), Role.MINE, mines)
        room = counted(len(cells), "cell")
        middle = phrases(
            "already has {}. It needs {} more and has only {} left", has, len(cells), room
        )
    elif safe:
        middle = phrases("has only {} left", counted(len(cells), "cell"))
    else:
        middle = phrases("touches only {}", counted(len(cells), "covered cell"))
    return [say("{} {}, so {}.", start, middle, voice.verdict(cells, True))]


def pair(voice: Voice, low_at: Cell, high_at: Cell) -> list[Sentence]:
    low, high = voice.left(low_at), voice.left(high_at)
    if high.cells <= low.cells:
        return _subset(voice, high_at, low_at)
    if low.cells <= high.cells:
        return _subset(voice, low_at, high_at)
    shared, mines, safe = high.cells & low.cells, high.cells - low.cells, low.cells - high.cells
    return [
        voice.introduce(high_at),
        say(
            "{} {}touches {} too, so at most {} can be there.",
            voice.clue(low_at),
            _still_needing(voice, low_at),
            voice.cells(shared, Role.OTHER),
            counted(low.need, "mine"),
        ),
        say(
            "{} must find {} elsewhere, and has only {}, so {}.",
            _again(voice, high_at, low_at),
            plural(mines, "its other mine", f"its other {len(mines)} mines"),
            counted(len(mines), "other cell"),
            voice.verdict(mines, True),
        ),
        say(
            "It still needs {} in {}. That satisfies {}, so {}.",
            counted(low.need, "mine"),
            pointing(plural(shared, "the shared cell", "the shared cells"), Role.OTHER, shared),
            _again(voice, low_at, high_at),
            voice.verdict(safe, False),
        ),
    ]


def _subset(voice: Voice, inner_at: Cell, outer_at: Cell) -> list[Sentence]:
    inner, outer = voice.left(inner_at), voice.left(outer_at)
    rest = outer.cells - inner.cells
    those = pointing(plural(inner.cells, "that cell", "those cells"), Role.GROUP, inner.cells)
    gets = say(
        "{} {}touches {} too, so it gets {} from there.",
        voice.clue(outer_at),
        _still_needing(voice, outer_at),
        those,
        counted(inner.need, "mine"),
    )
    if outer.need == inner.need:
        end = say("That is all it needs, so {}.", voice.verdict(rest, False))
    else:
        end = say(
            "That leaves {} to find, and it has only {}, so {}.",
            len(rest),
            counted(len(rest), "other cell"),
            voice.verdict(rest, True),
        )
    return [voice.introduce(inner_at), gets, end]


def _still_needing(voice: Voice, at: Cell) -> list[Phrase]:
    if not (mines := voice.mines_beside(at)):
        return []
    has = pointing(counted(len(mines), "mine"), Role.MINE, mines)
    return phrases("has {} and needs {} more. It ", has, voice.left(at).need)


def _again(voice: Voice, at: Cell, other: Cell) -> Phrase:
    """A clue's second mention: by its number alone, if that tells it from the other."""
    if voice.number(at) == voice.number(other):
        return voice.clue(at)
    return pointing(f"the {voice.number(at)}", Role.CLUE, [at])


def pattern(voice: Voice, places: tuple[Cell, ...], found: Facts) -> list[Sentence]:
    cells = sorted(found)
    shape = "-".join(str(voice.left(at).need) for at in places)
    ends = listing([voice.name(places[0]), voice.name(places[-1])], "to")
    row = pointing(f"the clues from {ends}", Role.CLUE, places)
    facing = voice.cells(cells, Role.GROUP)
    if mines := {mine for at in places for mine in voice.mines_beside(at)}:
        less = pointing(plural(mines, "the mine", "the mines"), Role.MINE, mines)
        opening = "After subtracting {} already found, {} read {}, and touch only {}."
        start = say(opening, less, row, shape, facing)
    else:
        start = say("{} read {}, and touch only {}.", row, shape, facing)
    reasons = _one_two_one if len(places) == 3 else _one_two_two_one
    return [start, *reasons(voice, places, cells)]


def _one_two_one(voice: Voice, places: tuple[Cell, ...], cells: list[Cell]) -> list[Sentence]:
    ones, two = (places[0], places[2]), pointing("the 2", Role.CLUE, [places[1]])
    outer = [cells[0], cells[2]]
    return [
        say(
            "A mine in {} would satisfy {}, leaving {} nowhere to put its second.",
            voice.cells([cells[1]], Role.IF_MINE),
            pointing("both 1s", Role.CLUE, ones),
            two,
            depth=1,
        ),
        say(
            "So {}, and {} must use its other two cells: {}.",
            voice.verdict([cells[1]], False),
            two,
            voice.verdict(outer, True),
        ),
    ]


def _one_two_two_one(voice: Voice, places: tuple[Cell, ...], cells: list[Cell]) -> list[Sentence]:
    def half(which: str, one: Cell, two: Cell, shared: list[Cell], mine: Cell) -> Sentence:
        return say(
            "{} allows only 1 mine in {}, so {} needs its third cell: {}.",
            pointing(f"the {which} 1", Role.CLUE, [one]),
            voice.cells(shared, Role.GROUP),
            pointing("the 2 beside it", Role.CLUE, [two]),
            voice.verdict([mine], True),
        )

    return [
        half("first", places[0], places[1], cells[:2], cells[2]),
        half("last", places[3], places[2], cells[2:], cells[1]),
        say(
            "{} satisfy {}, so {}.",
            pointing("Those two mines", Role.MINE, cells[1:3]),
            pointing("both 1s", Role.CLUE, [places[0], places[3]]),
            voice.verdict([cells[0], cells[3]], False),
        ),
    ]
