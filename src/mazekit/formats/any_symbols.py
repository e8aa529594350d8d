"""The `grid` format: any symbols, with a legend that is given or inferred."""

from mazekit.errors import MazeError
from mazekit.formats.gaps import unmarked_gaps
from mazekit.formats.inference import Roles, infer_roles, unsettled
from mazekit.formats.legend import Legend, legend_text
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.grid import TextGrid
from mazekit.formats.text.header import loose_header_faults


def read(chars: TextGrid, legend: Legend) -> ParsedMaze:
    given = chars.roles(legend)
    if not given.keys() & {"wall", "floor"} and chars.symbols().difference(*given.values()) <= {
        *"01"
    }:
        given |= {"wall": "1", "floor": "0"}
    try:
        roles = infer_roles(chars, given)
    except MazeError as error:
        raise chars.ragged or error from None
    parsed = chars._replace(ragged=None).parsed(roles, "", either_case=False)
    if chars.ragged:
        if " " not in given.get("floor", "") and not _lost_trailing_spaces(chars, parsed, roles):
            raise chars.ragged
        warning = f"short rows, from line {chars.ragged.line}, are read as ending in floor"
        parsed = parsed.with_warnings([warning])
    assert parsed.legend is not None
    for role in legend.keys() & {"wall", "start", "goal"}:
        if not parsed.legend[role] and (role != "wall" or len(parsed.legend["floor"]) > 1):
            raise unsettled(MazeError(f"the grid has no {role} {legend[role][0]!r}"))
    inferred = {role: symbols for role, symbols in parsed.legend.items() if role not in given}
    return parsed._replace(
        faults=loose_header_faults(chars.heading, chars.rows, chars.cols),
        notes=[f"inferred legend: {legend_text(inferred)}"] if any(inferred.values()) else [],
    )


def _lost_trailing_spaces(chars: TextGrid, parsed: ParsedMaze, roles: Roles) -> bool:
    """Editors strip the spaces that end a row. In a walled maze, only an end is such a gap."""
    wanted = 2 - bool(parsed.start) - bool(parsed.goals)
    gaps = unmarked_gaps(parsed) if chars.is_walled and " " in roles["floor"] else []
    return len(gaps) == wanted > 0 and all(len(gap) < 4 for gap in gaps)
