/** The mazes to undo and redo, and keeping them in the browser. */

const KEY = "mazekit.play";
const MOST_MAZES = 200;
const MOST_CELLS_STORED = 1_000_000; // a browser stores about 5 million characters for a site

/**
 * Bring back this tab's session, or else the last tab's, or else begin one.
 * @param {Opened} starter
 * @returns {Session}
 */
export function loadSession({ maze, problem }) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null");
    if (stored?.version === 1) return stored;
  } catch {
    // The browser forbids storage. The first attempt to store says so.
  }
  const timeline = { position: 0, byLine: false };
  return { version: 1, mazes: [maze], index: 0, problem, views: {}, file: null, ...timeline };
}

/**
 * Store a session, with as many mazes either side of the current one as fit. Say if that worked.
 * @param {Session} session
 */
export function storeSession(session) {
  const { mazes, index } = session;
  const largest = Math.max(...mazes.map((maze) => maze.tiles.length));
  const reach = Math.floor(MOST_CELLS_STORED / largest / 2);
  const first = Math.max(index - reach, 0);
  const kept = { ...session, mazes: mazes.slice(first, index + reach + 1), index: index - first };
  const text = JSON.stringify(kept);
  try {
    for (const storage of [localStorage, sessionStorage]) storage.setItem(KEY, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Make a maze the current one, as a change that can be undone.
 * @param {Session} session
 * @param {Maze} maze
 */
export function addMaze(session, maze) {
  if (isSame(maze, session.mazes[session.index])) return;
  session.mazes = [...session.mazes.slice(0, session.index + 1), maze].slice(-MOST_MAZES);
  session.index = session.mazes.length - 1;
}

/** @type {(one: Maze, other: Maze | null) => boolean} */
export function isSame(one, other) {
  /** @param {Maze} maze */
  const key = ({ name, cols, tiles, starts, goals }) =>
    [name, cols, tiles, starts, goals].join("|");
  return other !== null && key(one) === key(other);
}
