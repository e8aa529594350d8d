/** The tools, and what a stroke of each does to a maze. */

/** @typedef {"starts" | "goals"} End */

/**
 * @typedef {object} Editable What a brush needs of the editor.
 * @property {Maze} maze
 * @property {string} tool
 * @property {string} treasure the digit to paint
 * @property {End[]} ends those that the current problem shows
 * @property {(maze: Maze) => void} preview shows a stroke in progress
 * @property {() => void} commit makes it a change that can be undone
 */

/** @implements {Brush} */
export class MazeBrush {
  /** @type {(maze: Maze, cell: number) => Maze} */
  apply = (maze) => maze;
  last = 0;

  /** @param {Editable} editor */
  constructor(editor) {
    this.editor = editor;
    this.before = editor.maze;
  }

  /** @param {number} cell */
  press(cell) {
    const apply = this.strokeFrom(cell);
    if (!apply) return false;
    [this.apply, this.before, this.last] = [apply, this.editor.maze, cell];
    this.editor.preview(apply(this.before, cell));
    return true;
  }

  /** @param {number} cell */
  drag(cell) {
    if (cell === this.last) return;
    let { maze } = this.editor;
    for (const each of line(this.last, cell, maze.cols)) maze = this.apply(maze, each);
    this.last = cell;
    this.editor.preview(maze);
  }

  release() {
    this.editor.commit();
  }

  cancel() {
    this.editor.preview(this.before);
  }

  /**
   * Decide what a stroke does, by the tool and by what it begins on.
   * @param {number} first
   * @returns {((maze: Maze, cell: number) => Maze) | null}
   */
  strokeFrom(first) {
    const { maze, tool, ends, treasure } = this.editor;
    if (tool === "erase") return (now, cell) => erased(now, cell, ends);
    const grabbed = ends.find((end) => maze[end].includes(first));
    if (grabbed)
      return mover(
        grabbed,
        maze[grabbed].filter((cell) => cell !== first),
      );
    if (tool === "starts" || tool === "goals") {
      const move = mover(tool, []);
      return (now, cell) =>
        move(cell === first && isWall(now, cell) ? withTile(now, cell, ".") : now, cell);
    }
    const tile = { wall: "#", treasure, monster: "m" }[tool];
    if (!tile) return null;
    // A stroke that begins on its own kind of tile rubs that kind out.
    const rubsOut = maze.tiles[first] === tile;
    return (now, cell) => {
      if (rubsOut) return now.tiles[cell] === tile ? withTile(now, cell, ".") : now;
      const isTaken = ends.some((end) => now[end].includes(cell));
      const spares = isWall(now, cell) && cell !== first; // or treasure would break through walls
      return isTaken || spares ? now : withTile(now, cell, tile);
    };
  }
}

/** @type {(maze: Maze, cell: number) => boolean} */
function isWall(maze, cell) {
  return maze.tiles[cell] === "#";
}

/** @type {(maze: Maze, cell: number, tile: string) => Maze} */
function withTile(maze, cell, tile) {
  const tiles = maze.tiles.slice(0, cell) + tile + maze.tiles.slice(cell + 1);
  const goals = tile === "#" ? maze.goals.filter((goal) => goal !== cell) : maze.goals;
  return { ...maze, tiles, goals };
}

/** @type {(maze: Maze, cell: number, ends: End[]) => Maze} */
function erased(maze, cell, ends) {
  const goals = ends.includes("goals") ? maze.goals.filter((goal) => goal !== cell) : maze.goals;
  return { ...withTile(maze, cell, "."), goals };
}

/**
 * Make a stroke that carries an end along, and leaves the `others` of its kind where they are.
 * @type {(end: End, others: number[]) => (maze: Maze, cell: number) => Maze}
 */
function mover(end, others) {
  return (maze, cell) => (isWall(maze, cell) ? maze : { ...maze, [end]: [...others, cell] });
}

/**
 * Yield the cells after `from`, up to `to`, each beside the last, so a quick stroke has no gaps.
 * @param {number} from
 * @param {number} to
 * @param {number} cols
 */
function* line(from, to, cols) {
  const down = Math.floor(to / cols) - Math.floor(from / cols);
  const right = (to % cols) - (from % cols);
  for (let [cell, rows, across] = [from, 0, 0]; cell !== to; yield cell) {
    const goesDown = (2 * rows + 1) * Math.abs(right) < (2 * across + 1) * Math.abs(down);
    if (goesDown) [cell, rows] = [cell + Math.sign(down) * cols, rows + 1];
    else [cell, across] = [cell + Math.sign(right), across + 1];
  }
}
