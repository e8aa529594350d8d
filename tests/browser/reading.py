"""Reading what a page shows."""

from benchmarks.browser import centre_of
from mazekit.render.palette import colours

_CORNER_COLOURS = """(canvas, [rows, cols]) => {
    const [left, top, side] = canvas.dataset.layout.split(" ").map(Number);
    const { data } = canvas.getContext("2d").getImageData(left, top, cols * side, rows * side);
    return Array.from({ length: rows * cols }, (_, cell) => {
        const [x, y] = [(cell % cols) * side + 1, Math.floor(cell / cols) * side + 1];
        const colour = new DataView(data.buffer).getUint32(4 * (y * cols * side + x));
        return "#" + colour.toString(16).padStart(8, "0").slice(0, 6);
    });
}"""


def assert_shows(page, scene):
    """Compare the title, the caption, and a pixel of each cell that has no stripes."""
    assert headings(page) == [scene.title, scene.caption]
    size = [scene.maze.rows, scene.maze.cols]
    pixels = page.locator("#first-pane .board canvas").evaluate(_CORNER_COLOURS, size)
    plain = [i for i in range(len(pixels)) if not (scene.smell and scene.smell[i])]
    assert [pixels[i] for i in plain] == [colours(scene.ramp)[scene.background[i]] for i in plain]


def headings(page, pane="#first-pane"):
    return page.locator(f"{pane} h2, {pane} .caption").all_text_contents()


def counts(page, pane="#first-pane"):
    names, values = (page.locator(f"{pane} {tag}").all_text_contents() for tag in ("dt", "dd"))
    return {name: int(value.replace(",", "")) for name, value in zip(names, values, strict=True)}


def current_and_frontier(page, pane="#first-pane"):
    waiting = page.locator(f"{pane} .bag li:not(.stale) b").all_text_contents()
    return page.text_content(f"{pane} .current b"), list(dict.fromkeys(waiting))


def as_shown(step):
    return str(step.current), list(map(str, step.frontier))


def tip_at(page, cell):
    page.mouse.move(*centre_of(page, cell))
    return page.text_content("#first-pane .tip")
