"""Using the playground in Chromium, and comparing what it shows with the library's answers."""

from urllib.parse import urlsplit

import pytest

import mazekit
from benchmarks.browser import centre_of, playground, wait_for_answer
from mazekit.playground.answers import starter_maze
from mazekit.playground.document import maze_of
from mazekit.render.overlays.distances import DistancesOverlay
from mazekit.render.overlays.monster import MonsterOverlay
from mazekit.render.overlays.route import RouteOverlay
from tests.browser.reading import (
    as_shown,
    assert_shows,
    counts,
    current_and_frontier,
    headings,
    tip_at,
)
from tests.helpers import EXAMPLES

pytestmark = pytest.mark.compiled

STARTER = maze_of(starter_maze()["maze"])
PLAIN = STARTER.replace(treasure={}, monsters=[])
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "device_scale_factor": 2}


@pytest.fixture
def editor(page, address):
    page.goto(address)
    wait_for_answer(page)
    return page


def click(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()
    wait_for_answer(page)


def stroke(page, first, *others):
    page.mouse.move(*centre_of(page, first))
    page.mouse.down()
    for cell in others:
        page.mouse.move(*centre_of(page, cell))
    page.mouse.up()
    page.mouse.move(0, 0)
    wait_for_answer(page)


def choose(page, first, second=""):
    page.select_option("#first-view", first)
    page.select_option("#second-view", second)
    wait_for_answer(page)


def submit(page, dialog):
    page.click(f"#{dialog}-dialog .primary")
    page.wait_for_selector(f"#{dialog}-dialog", state="hidden")
    wait_for_answer(page)


def open_file(page, file):
    click(page, "Open")
    page.set_input_files("input[type=file]", file)
    page.locator("#notice", has_text=f"{file.name}: ").wait_for()  # and not an earlier notice
    wait_for_answer(page)


def test_draw_a_maze_then_undo_redo_and_reload(editor):
    click(editor, "New")
    editor.select_option("[name=algorithm]", "empty")
    editor.fill("[name=rows]", "9")
    editor.fill("[name=cols]", "15")
    submit(editor, "new")
    stroke(editor, (1, 7), (6, 7))
    stroke(editor, (4, 3), (2, 2))  # drags the start
    room = [[0 < row < 8 and 0 < col < 14 for col in range(15)] for row in range(9)]
    before = mazekit.Maze.from_array(room, (4, 3), (4, 11))
    before = before.replace(walls=[(row, 7) for row in range(1, 7)])
    after = before.replace(start=(2, 2))
    assert_shows(editor, RouteOverlay.solve(after).scene())
    click(editor, "Distances")
    assert tip_at(editor, (1, 13)) == f"1,13 · steps: {mazekit.distances(after)[1, 13]}"
    click(editor, "Undo")
    editor.reload()
    wait_for_answer(editor)
    assert_shows(editor, DistancesOverlay.solve(before).scene())
    click(editor, "Redo")
    assert_shows(editor, DistancesOverlay.solve(after).scene())


def test_step_two_searches_side_by_side(editor):
    choose(editor, "astar", "random")
    astar, random = (list(mazekit.search_steps(PLAIN, name)) for name in ("astar", "random"))
    editor.locator("#position").fill("20")
    for number, button in [(21, "#next"), (22, "#next"), (21, "#back"), (20, "#back")]:
        editor.click(button)
        assert current_and_frontier(editor) == as_shown(astar[number - 1])
        assert current_and_frontier(editor, "#second-pane") == as_shown(random[number - 1])
    assert tip_at(editor, (7, 3)) == "7,3 · g = 2 · h = 24 · f = 26"
    editor.check("#by-line")
    lines = []
    for _ in range(3):
        lines.append(editor.text_content("#first-pane [aria-current]"))
        editor.keyboard.press("ArrowLeft")
    assert lines == ["put its unmarked neighbours in", "mark it", "take the next cell out"]
    editor.keyboard.press("End")
    assert counts(editor)["marked"] == len(astar)
    assert headings(editor)[1].endswith(f"length {mazekit.shortest_path(PLAIN).length}")


def test_play_pause_and_keep_the_step_through_a_reload(editor):
    click(editor, "Watch a search")
    editor.wait_for_function("() => document.querySelector('#position').value >= 3")
    editor.keyboard.press("Space")
    marked = counts(editor)["marked"]
    editor.reload()
    wait_for_answer(editor)
    assert editor.get_attribute("#play", "aria-label") == "Play"
    assert current_and_frontier(editor) == as_shown(list(mazekit.search_steps(PLAIN))[marked - 1])


def test_place_a_monster_then_save_and_reopen(editor, tmp_path):
    click(editor, "One more monster")
    click(editor, "Monster")
    stroke(editor, (4, 22))
    editor.keyboard.press("8")
    stroke(editor, (1, 1), (1, 2))
    treasure = STARTER.treasure | {(1, 1): 8, (1, 2): 8}
    maze = STARTER.replace(monsters=[*STARTER.monsters, (4, 22)], treasure=treasure, goals=[])
    assert_shows(editor, MonsterOverlay.solve(maze).scene())
    saved = mazekit.collect_treasure(maze) - mazekit.collect_treasure(maze, (4, 6))
    assert tip_at(editor, (4, 6)) == f"4,6 · saved by a monster here: {saved}"
    click(editor, "Point")
    tip_at(editor, (4, 6))
    wait_for_answer(editor)
    assert headings(editor)[0] == f"One more monster at 4,6 saves {saved}"

    click(editor, "Save")
    with editor.expect_download() as download:
        submit(editor, "save")
    download.value.save_as(tmp_path / "saved.txt")
    assert mazekit.load(tmp_path / "saved.txt") == maze
    click(editor, "Undo")
    open_file(editor, tmp_path / "saved.txt")
    assert_shows(editor, MonsterOverlay.solve(maze).scene())
    choose(editor, "after")
    assert editor.is_hidden("#notice")
    editor.click("#last")
    assert counts(editor)["collected"] == mazekit.place_monster(maze).collected


def test_a_maze_that_breaks_a_rule_says_which_and_is_mended_by_keyboard(editor):
    click(editor, "One more monster")
    editor.keyboard.press("m")
    stroke(editor, (8, 1))
    assert headings(editor)[1] == "The monster at 8,1 is next to the start 8,2"
    editor.focus("#first-pane .board canvas")
    for key in ["e", "ArrowRight", *["ArrowDown"] * 8, "Enter", "Tab"]:
        editor.keyboard.press(key)
    wait_for_answer(editor)
    assert_shows(editor, MonsterOverlay.solve(STARTER).scene())


def test_pasted_text_opens_and_names_stay_text(editor):
    paste = """(text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }"""
    text = (EXAMPLES / "goal.txt").read_text()
    editor.evaluate(paste, text)
    editor.wait_for_selector("#notice")
    wait_for_answer(editor)
    assert_shows(editor, RouteOverlay.solve(mazekit.parse(text)).scene())
    click(editor, "Open")
    name = "<b id=bold>&amp;.txt"
    editor.set_input_files("input[type=file]", {"name": name, "mimeType": "", "buffer": b" "})
    assert editor.text_content("#open-dialog .error:not(:empty)").startswith(name)
    assert editor.locator("#bold").count() == 0


def test_a_stopped_server_loses_nothing(page, tmp_path):
    file = tmp_path / "<i>maze.txt"
    file.write_text(mazekit.dumps(PLAIN, "goal"))
    with playground(file) as address:
        page.goto(address)
        wait_for_answer(page)
        assert page.title() == "<i>maze.txt - mazekit play"
    stroke(page, (4, 6))
    stroke(page, (1, 1))
    assert headings(page)[0] == "The server has stopped"
    expected = RouteOverlay.solve(PLAIN.replace(walls=[(4, 6), (1, 1)])).scene()
    with playground(file, port=urlsplit(address).port):
        page.get_by_text(expected.title).wait_for()  # the page tries again by itself
        page.reload()
        wait_for_answer(page)
        assert_shows(page, expected)
        new_tab = page.context.new_page()
        new_tab.goto(address)  # opens the file, over the edits
        wait_for_answer(new_tab)
        assert_shows(new_tab, RouteOverlay.solve(PLAIN).scene())
        click(new_tab, "Undo")
        assert_shows(new_tab, expected)


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_finger_paints_and_the_page_fits_a_phone(editor):
    editor.touchscreen.tap(*centre_of(editor, (7, 22)))
    wait_for_answer(editor)
    assert headings(editor)[0] == "No route"
    click(editor, "One more monster")
    choose(editor, "bfs", "answer")
    assert editor.evaluate("() => document.documentElement.scrollWidth") == 360
    click(editor, "Distances")
    choose(editor, "backtracking")
    editor.click("#last")  # where the counts are longest
    assert editor.evaluate("() => document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_shorter_title_does_not_move_the_maze_under_a_finger(editor):
    point = centre_of(editor, (7, 22))
    editor.touchscreen.tap(*point)
    editor.get_by_role("heading", name="No route").wait_for()
    assert centre_of(editor, (7, 22)) == point


@pytest.mark.parametrize("width", [1024, 1366])
def test_mazes_side_by_side_line_up(editor, width):
    editor.set_viewport_size({"width": width, "height": 768})
    for views in [("answer", "astar"), ("bfs", "greedy")]:
        choose(editor, *views)
        first, second = (board.bounding_box() for board in editor.locator(".board").all())
        assert (first["y"], first["height"]) == pytest.approx((second["y"], second["height"]))


def test_keys_work_while_a_menu_has_the_focus(editor):
    choose(editor, "bfs")
    editor.focus("#first-view")
    for key in ["PageDown", "ArrowRight", "g"]:
        editor.keyboard.press(key)
    assert editor.input_value("#first-view") == "bfs"
    assert counts(editor)["marked"] == 2
    assert editor.get_attribute(".tools [aria-pressed=true]", "value") == "goals"


def test_leaving_an_old_tab_keeps_the_work_of_a_newer_one(editor, address):
    newer = editor.context.new_page()
    newer.goto(address)
    wait_for_answer(newer)
    stroke(newer, (7, 22))
    newer.reload()  # leaving a page stores its session
    editor.reload()
    wait_for_answer(editor)
    assert_shows(editor, RouteOverlay.solve(PLAIN).scene())
    newest = editor.context.new_page()
    newest.goto(address)
    wait_for_answer(newest)
    assert_shows(newest, RouteOverlay.solve(PLAIN.replace(walls=[(7, 22)])).scene())
