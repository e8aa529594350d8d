/** Pointing, painting, panning and zooming on a board, by mouse, touch or keys. */

import { ZOOM_STEP } from "#board";
import { NONE } from "#data";
import { clamp } from "#viewport";

/** @import { Board } from "#board" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };

export class Gestures {
  /** @type {Map<number, {x: number, y: number}>} where each pressed pointer is */
  pressed = new Map();
  isPainting = false;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    const { canvas } = board;
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", (event) => this.release(event));
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") board.point(NONE); // a tapped cell keeps its tip
    });
    canvas.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.key(event));
    canvas.addEventListener("blur", () => board.point(NONE));
    // A click leaves the focus nowhere, so that the arrow keys go on stepping through a search.
    canvas.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
  }

  /** @param {MouseEvent} event */
  positionOf(event) {
    const { left, top } = this.board.canvas.getBoundingClientRect();
    const scale = devicePixelRatio;
    return { x: (event.clientX - left) * scale, y: (event.clientY - top) * scale };
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { board } = this;
    if (event.button > 1) return; // the menu that a right click opens would swallow the release
    const at = this.positionOf(event);
    const cell = board.viewport.cellAt(at.x, at.y);
    board.canvas.setPointerCapture(event.pointerId);
    this.pressed.set(event.pointerId, at);
    if (this.isPainting) board.brush?.cancel(); // a second finger means a pinch
    const mayPaint = this.pressed.size === 1 && event.button === 0 && cell !== NONE;
    this.isPainting = mayPaint && Boolean(board.brush?.press(cell));
    board.point(cell);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { board } = this;
    const at = this.positionOf(event);
    const before = this.pressed.get(event.pointerId);
    if (before) this.pressed.set(event.pointerId, at);
    if (before && !this.isPainting) return this.panOrPinch(before, at);
    const cell = board.viewport.cellAt(at.x, at.y);
    if (this.isPainting && cell !== NONE) board.brush?.drag(cell);
    board.point(cell);
  }

  /** @type {(from: {x: number, y: number}, to: {x: number, y: number}) => void} */
  panOrPinch(from, to) {
    const { viewport } = this.board;
    const other = [...this.pressed.values()].find((at) => at !== to);
    const share = 1 / this.pressed.size;
    viewport.pan(share * (to.x - from.x), share * (to.y - from.y));
    if (other) {
      const [was, is] = [from, to].map((at) => Math.hypot(at.x - other.x, at.y - other.y) || 1);
      viewport.zoomBy(is / was, (to.x + other.x) / 2, (to.y + other.y) / 2);
    }
    if (viewport.zoom > 1) this.board.point(NONE); // its cell may have left the view
    this.board.draw();
  }

  /** @param {PointerEvent} event */
  release(event) {
    this.pressed.delete(event.pointerId);
    if (this.isPainting) this.board.brush?.release();
    this.isPainting = false;
  }

  /** @param {WheelEvent} event */
  scroll(event) {
    if (!event.ctrlKey && !event.metaKey) return; // a pinch on a touchpad comes with Ctrl too
    event.preventDefault();
    const { x, y } = this.positionOf(event);
    this.board.zoomBy(clamp(Math.exp(-event.deltaY / 100), 1 / ZOOM_STEP, ZOOM_STEP), x, y);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { board } = this;
    const from = Math.max(board.pointedAt, 0);
    const to = event.key in ARROWS ? this.beside(from, ARROWS[event.key]) : from;
    const paints = event.key in ARROWS ? event.shiftKey : [" ", "Enter"].includes(event.key);
    if (!(event.key in ARROWS) && !(paints && board.brush)) return;
    event.preventDefault();
    if (paints && board.brush?.press(from)) {
      board.brush.drag(to);
      board.brush.release();
    }
    board.viewport.reveal(to);
    board.draw();
    board.point(to);
  }

  /** @type {(cell: number, step: [number, number]) => number} */
  beside(cell, [down, right]) {
    const { rows, cols } = this.board.viewport;
    const row = clamp(Math.floor(cell / cols) + down, 0, rows - 1);
    return row * cols + clamp((cell % cols) + right, 0, cols - 1);
  }
}
