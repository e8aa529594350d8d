/** A canvas that shows a maze, and a tip about the cell that is pointed at. */

import { NONE } from "#data";
import { contextOf, find } from "#dom";
import { Painter } from "#painter";
import { clamp, Viewport } from "#viewport";

export const ZOOM_STEP = 1.5;

export class Board {
  viewport = new Viewport();
  /** @type {Frame | null} */
  frame = null;
  /** @type {Brush | null} */
  brush = null;
  pointedAt = NONE;
  faultyCell = NONE;
  isDue = false;
  /** @type {(cell: number) => string} */
  describe = () => "";
  /** @type {(cell: number) => void} */
  onPoint = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.canvas = find("canvas", HTMLCanvasElement, root);
    this.pointer = find(".pointer", HTMLElement, root);
    this.tip = find(".tip", HTMLElement, root);
    new ResizeObserver(() => this.draw()).observe(root);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  /** @param {Frame} frame */
  show(frame) {
    const { rows, cols } = frame.scene;
    if (rows !== this.viewport.rows || cols !== this.viewport.cols) {
      Object.assign(this.viewport, { rows, cols, zoom: 1 });
      this.root.style.setProperty("--shape", `${cols} / ${rows}`);
      this.pointedAt = NONE;
    }
    this.frame = frame;
    this.draw();
  }

  /** @param {number} cell */
  point(cell) {
    if (cell === this.pointedAt) return;
    this.pointedAt = cell;
    this.placeTip();
    this.onPoint(cell);
  }

  /** @type {(factor: number, x?: number, y?: number) => void} */
  zoomBy(factor, x, y) {
    this.viewport.zoomBy(factor, x, y);
    this.draw();
  }

  /** Draw once the current event has been dealt with, however often it asks. */
  draw() {
    if (!this.isDue) queueMicrotask(() => this.drawNow());
    this.isDue = true;
  }

  drawNow() {
    this.isDue = false;
    if (!this.frame || !this.root.clientWidth) return;
    const style = getComputedStyle(this.root);
    this.fitCanvas(parseFloat(style.fontSize) * devicePixelRatio);
    const context = contextOf(this.canvas);
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    const painter = new Painter(context, this.viewport, this.frame);
    if (!this.frame.scene.isBare) painter.axes(style.getPropertyValue("--faint"));
    painter.paint();
    painter.ring(this.faultyCell, "#b3152b");
    this.placeTip();
    // A finger on the maze scrolls the page, unless there is something to paint or to pan.
    this.canvas.style.touchAction = this.brush || this.viewport.zoom > 1 ? "none" : "pan-y";
  }

  /** @param {number} em */
  fitCanvas(em) {
    const { canvas, viewport } = this;
    const width = Math.round(this.root.clientWidth * devicePixelRatio);
    const height = Math.round(this.root.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    // A canvas that is stretched by a part of a pixel is blurred.
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;
    const left = Math.round(em * (0.5 + 0.42 * String(viewport.rows).length));
    const [top, edge] = [Math.round(1.1 * em), Math.round(0.3 * em)];
    const [wide, tall] = [Math.max(width - left - edge, 1), Math.max(height - top - edge, 1)];
    viewport.area = { left, top, width: wide, height: tall };
    viewport.em = em;
    viewport.layOut();
    // Browser tests aim at cells with these.
    canvas.dataset.layout = [viewport.left, viewport.top, viewport.side].join(" ");
  }

  placeTip() {
    const { tip, viewport, pointedAt } = this;
    tip.hidden = this.pointer.hidden = pointedAt === NONE;
    if (tip.hidden) return;
    const [left, top, side] = [viewport.x(pointedAt), viewport.y(pointedAt), viewport.side].map(
      (length) => `${length / devicePixelRatio}px`,
    );
    Object.assign(this.pointer.style, { left, top, width: side, height: side });
    const text = this.describe(pointedAt);
    if (tip.textContent !== text) tip.textContent = text; // a screen reader reads out each change
    const middle = (viewport.x(pointedAt) + viewport.side / 2) / devicePixelRatio;
    const above = (viewport.y(pointedAt) - viewport.em / 2) / devicePixelRatio - tip.offsetHeight;
    const x = clamp(middle - tip.offsetWidth / 2, 0, this.root.clientWidth - tip.offsetWidth);
    tip.style.translate = `${x}px ${above}px`;
  }
}
