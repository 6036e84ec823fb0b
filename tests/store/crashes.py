"""Kill two writers of one history at random moments, again and again, and check what is left.

It is a program of its own so that it can fork, which saves starting Python for each victim.
"""

import itertools
import multiprocessing
import random
import time

from sapper import Game
from sapper.store import Record, Store

ROUNDS = 12


def cell(number):
    return divmod(number % 480, 30)


def flag_for_ever(name, confirmed):
    store = Store(strict=True)
    record = store.load(name) or Record(Game(), id=name)
    for number in itertools.count(len(record.game.actions)):
        record.game.toggle_flag(cell(number))
        assert store.save(record), store.problem
        confirmed.value = number + 1
        time.sleep(0.0002)


def main():
    Game()  # loads its kernels once, for every victim
    dice, forks = random.Random(1), multiprocessing.get_context("fork")
    counts = {name: forks.RawValue("i") for name in ("one", "two")}
    for _ in range(ROUNDS):  # the first also races to create the file
        goals = {name: count.value + dice.randint(1, 30) for name, count in counts.items()}
        victims = [forks.Process(target=flag_for_ever, args=a, daemon=True) for a in counts.items()]
        for victim in victims:
            victim.start()
        while any(counts[name].value < goal for name, goal in goals.items()):
            assert all(victim.is_alive() for victim in victims)
            time.sleep(dice.random() / 500)
        for victim in victims:
            victim.kill()
            victim.join()
        with Store(strict=True) as store:
            for name, confirmed in counts.items():
                cells = [action.cell for action in store.load(name).game.actions]
                assert len(cells) - confirmed.value in (0, 1)
                assert cells == list(map(cell, range(len(cells))))
    print(f"{2 * ROUNDS} kills")


if __name__ == "__main__":
    main()
