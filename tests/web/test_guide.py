"""The guide, and the proof player inside it."""

from playwright.sync_api import expect

import sapper
from sapper.proof import Kind, Rule
from tests.web.driving import call, cell


def exercise(page, topic, look_alike=False):
    return page.locator(f'[data-topic="{topic}"] .exercise').nth(int(look_alike))


def position_of(example):
    return sapper.Position.parse(example["rows"].replace(" ", "\n"), example.get("mines"), "native")


def test_each_lesson_teaches_its_rule_and_each_look_alike_fails(page):
    page.goto("/#/learn")
    expect(page.get_by_text("October 8, 1990")).to_be_visible()
    address = page.evaluate("document.querySelector('script[type=module]').src")
    lessons = page.evaluate(
        "async (base) => (await import(new URL('screens/learn/lessons.js', base))).LESSONS", address
    )
    assert {Rule(lesson["rule"]).kind for lesson in lessons} == set(Kind)
    for lesson in lessons:
        real, fake = lesson["real"], lesson["lookAlike"]
        proof = sapper.explain(position_of(real), real["cell"])
        assert (proof.rule, proof.is_mine) == (lesson["rule"], real["mine"])
        assert 0 < sapper.analyse(position_of(fake)).mine_probability[*fake["cell"]] < 1


def test_a_right_move_plays_its_proof_with_the_board_in_step(page, axe):
    page.goto("/#/learn?topic=1-2")
    card = exercise(page, "1-2")
    expect(card).to_be_in_viewport()
    cell(card, 1, 3).click(button="right")
    expect(card.get_by_role("status")).to_have_text("Right: R2C4 is a mine.")
    sentence, board = card.locator("li[aria-current]"), card.locator(".board")
    expect(sentence).to_have_text("The 2 at R1C3 needs 2 mines among R2C2, R2C3 and R2C4.")
    expect(board.locator(".tone-a")).to_have_count(1)
    expect(board.locator(".tone-b")).to_have_count(0)
    card.get_by_role("button", name="Next").click()
    expect(sentence).to_contain_text("at most 1 mine")
    expect(board.locator(".tone-b")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(board.locator(".tone-mine")).to_have_count(1)
    cell(exercise(page, "1-2", True), 1, 3).click(button="right")
    expect(exercise(page, "1-2", True).get_by_role("status")).to_contain_text("here R2C4 is safe")
    axe(page)
    card.get_by_role("button", name="Previous sentence").click()
    expect(board.locator(".tone-mine")).to_have_count(0)
    card.get_by_role("button", name="Reset").click()
    expect(sentence).to_be_hidden()


def test_a_proof_plays_by_itself_and_a_supposition_leaves_the_board_when_it_fails(page):
    page.clock.install()
    page.goto("/#/learn?topic=suppose")
    card = exercise(page, "suppose")
    card.get_by_role("button", name="Show me").click()
    expect(card.locator(".board .tone-mine")).to_have_count(1)
    card.get_by_role("button", name="Play").click()
    page.clock.run_for(60_000)
    expect(card.locator("li[aria-current]")).to_have_text("That cannot be, so R5C5 is safe.")
    expect(card.locator(".board .tone-mine")).to_have_count(0)
    expect(card.get_by_role("button", name="Again")).to_be_visible()


def test_on_a_phone_a_guess_and_a_mistake_are_told_apart(phone):
    phone.goto("/#/learn?topic=1-1")
    fake = exercise(phone, "1-1", True)
    cell(fake, 1, 3).tap()
    expect(fake.get_by_role("status")).to_contain_text("That would be a guess")
    expect(cell(fake, 1, 3)).to_have_accessible_name("R2C4, mine")
    cell(exercise(phone, "1-2-1"), 2, 0).tap()
    expect(exercise(phone, "1-2-1").get_by_role("status")).to_have_text("No: R3C1 is a mine.")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_long_groundwork_is_folded_until_asked_for(page):
    page.goto("/#/learn")
    proof = page.get_by_role("region", name="Proof")
    page.evaluate(
        """async () => {
          const base = document.querySelector('script[type=module]').src;
          const load = (path) => import(new URL(path, base));
          const [{Board}, {proofPlayer}, {call}] = await Promise.all(
            ['board/board.js', 'components/proof/player.js', 'lib/api.js'].map(load));
          const board = new Board({label: 'Board', signal: new AbortController().signal});
          const [position, player] = [{rows: ['1.1.1.1.1.1.']}, proofPlayer({board})];
          document.querySelector('main').replaceChildren(board.element, player.element);
          board.show({position});
          player.show((await call('proof/explain', {position, cell: [0, 11]})).proof);
        }"""
    )
    expect(proof).to_contain_text("One number at a time gives 3 mines and 2 safe cells.")
    proof.get_by_role("button", name="Show these steps").click()
    expect(proof).to_contain_text("Step 1 of 6")


def test_the_server_explains_a_cell_and_points_out_a_wrong_flag(server):
    position = {"rows": ["11-", "..F"]}
    _, answer = call(server, "proof/explain", {"position": position})
    assert (answer["proof"]["cell"], answer["wrong_flags"]) == ([1, 2], [[1, 2]])
    status, answer = call(server, "proof/explain", {"position": position, "cell": [1, 0]})
    assert (status >= 400, answer["kind"]) == (True, "NoProofError")
    _, answer = call(server, "proof/explain", {"position": position, "trust_flags": True})
    assert answer["clues"] == [[0, 0], [0, 1]]
