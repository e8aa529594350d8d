/** Drawing the editor's own tiles, where the library has not answered for them yet. */

import { KIND, mapValues, palette } from "#data";

/**
 * Redraw the cells of a frame in which `maze` differs from the maze that the frame shows.
 * @param {Frame} frame
 * @param {Maze | null} shown null if the frame is blank
 * @param {Maze} maze
 * @param {boolean} hasContents whether to show treasure and monsters, in place of the goals
 * @returns {Frame}
 */
export function sketched(frame, shown, maze, hasContents) {
  const layers = mapValues(frame.layers, (layer) => layer.slice());
  /** @param {number} cell */
  const redraw = (cell) => {
    const tile = maze.tiles[cell];
    const worth = hasContents ? Number(tile) || 0 : 0;
    layers.background[cell] = tile === "#" ? KIND.WALL : KIND.FLOOR;
    layers.marks[cell] = hasContents && tile === "m" ? KIND.MONSTER : worth && KIND.TREASURE;
    layers.worth[cell] = worth;
    layers.smell[cell] = 0;
  };
  for (let cell = 0; cell < maze.tiles.length; cell++) {
    const isEnd = layers.marks[cell] === KIND.START || layers.marks[cell] === KIND.GOAL;
    if (isEnd || maze.tiles[cell] !== shown?.tiles[cell]) redraw(cell);
  }
  const pins = frame.pins.filter(
    ([cell, kind]) => kind > KIND.GOAL && maze.tiles[cell] === shown?.tiles[cell],
  );
  for (const cell of hasContents ? [] : maze.goals) pins.push([cell, KIND.GOAL]);
  for (const cell of maze.starts) pins.push([cell, KIND.START]);
  /** @param {number} cell */
  const numberAt = (cell) =>
    maze.tiles[cell] === shown?.tiles[cell] ? frame.numberAt(cell) : null;
  return { ...frame, layers, pins, numberAt };
}

/**
 * Make a view with nothing in it, to sketch a whole maze on.
 * @type {(maze: Maze, title: string, message: string) => View}
 */
export function blankView({ rows, cols }, title, message) {
  const zeros = btoa("\0".repeat(rows * cols));
  const unused = { smell: "", links: "", arrows: "", costs: "" };
  const colours = mapValues(palette.styles, (style) => style.colour);
  const scene = {
    ...{ rows, cols, title, caption: "", colours, textColours: {} },
    ...{ pins: [], route: [], scale: null, numbers: null, legend: [] },
    ...{ fadesWalls: false, hasThinWalls: false, isBare: false },
    layers: { background: zeros, marks: zeros, worth: zeros, ...unused },
  };
  return { scene, recording: null, fault: { message, cell: -1 } };
}
