/** The maze being edited, and keeping the player's views up to date with it. */

import { MazeBrush } from "#brush";
import { NONE, pageData } from "#data";
import { element, find } from "#dom";
import { Player } from "#player";
import { messageOf, post, STOPPED, StoppedError } from "#server";
import { addMaze, loadSession, storeSession } from "#session";
import { blankView, sketched } from "#sketch";

const RETRY_DELAY = 2000; // milliseconds
const STORE_DELAY = 400;

export class Editor {
  player = new Player();
  session = loadSession(pageData.starter);
  /** The session's current maze, with any stroke in progress. */
  maze = this.session.mazes[this.session.index];
  /** @type {Maze | null} the maze that the views on show were made from */
  answered = null;
  tool = "wall";
  treasure = "5";
  /** The cell where the user is trying out one more monster. */
  trialCell = NONE;
  /** @type {number | null} where the timeline goes when the next views arrive */
  nextPosition = null;
  isAsking = false;
  isOutOfDate = false;
  retry = 0;
  storing = 0;
  onChange = () => {};

  constructor() {
    for (const pane of this.player.panes) {
      pane.board.brush = new MazeBrush(this);
      pane.board.onPoint = (cell) => this.tryMonsterAt(cell);
      pane.withPendingEdits = (frame) => this.withPendingEdits(frame);
    }
    for (const menu of this.player.menus) menu.onchange = () => this.chooseViews();
    this.player.timeline.byLine.checked = this.session.byLine;
    document.addEventListener("visibilitychange", () => document.hidden && this.store());
    window.addEventListener("pagehide", () => this.store());
  }

  /** @returns {import("#brush").End[]} */
  get ends() {
    return this.session.problem === "monster" ? ["starts"] : ["starts", "goals"];
  }

  /** @param {Maze} maze */
  preview(maze) {
    this.maze = maze;
    this.refresh(); // first, so that the server works while the page draws
    for (const pane of this.player.panes) pane.draw();
  }

  commit() {
    addMaze(this.session, this.maze);
    this.changed();
  }

  /** @param {number} by -1 to undo, or 1 to redo */
  moveInHistory(by) {
    const { session } = this;
    if (!session.mazes[session.index + by]) return;
    session.index += by;
    session.editedAt = Date.now();
    this.preview(session.mazes[session.index]);
    this.changed();
  }

  /** @param {Opened} opened */
  open({ maze, problem, notes }) {
    this.maze = maze;
    this.commit();
    this.setProblem(problem);
    this.tell(notes);
  }

  /** @param {string} problem */
  setProblem(problem, position = 0) {
    this.session.problem = problem;
    this.player.offer(pageData.problems[problem].views, this.session.views[problem]);
    this.chooseViews(position);
  }

  chooseViews(position = 0) {
    this.session.views[this.session.problem] = this.player.chosen;
    this.player.timeline.setPlaying(false);
    this.nextPosition = position;
    this.trialCell = NONE;
    this.tell([]); // or an old notice would cover the new view's counts
    this.changed();
    this.refresh();
  }

  /** @param {number} cell */
  tryMonsterAt(cell) {
    const { panes, chosen } = this.player;
    const isHeatMap = this.session.problem === "monster" && chosen.includes("answer");
    const isWall = this.maze.tiles[cell] === "#";
    const trial = isHeatMap && this.tool === "point" && !isWall ? cell : NONE;
    if (trial === this.trialCell || !panes[0].view) return;
    this.trialCell = trial;
    this.refresh();
  }

  /** Storing waits for a pause, since it would hold up the answer. Leaving the page stores too. */
  changed() {
    clearTimeout(this.storing);
    this.storing = setTimeout(() => this.store(), STORE_DELAY);
    this.onChange();
  }

  store() {
    const { timeline } = this.player;
    this.session.position = this.nextPosition ?? timeline.position;
    this.session.byLine = timeline.byLine.checked;
    if (!storeSession(this.session)) {
      this.tell(["This browser will not keep the maze, so save it before you leave"]);
    }
  }

  /** @param {string[]} notes */
  tell(notes) {
    const box = find("#notice", HTMLElement);
    find("ul", HTMLElement, box).replaceChildren(...notes.map((note) => element("li", "", note)));
    box.hidden = !notes.length;
  }

  /** Ask for the views. One request is out at a time, and the next is for the latest maze. */
  async refresh() {
    this.isOutOfDate = true;
    if (this.isAsking) return;
    clearTimeout(this.retry);
    this.isAsking = true;
    document.body.ariaBusy = "true";
    while (this.isOutOfDate) {
      this.isOutOfDate = false;
      await this.ask();
    }
    this.isAsking = false;
    document.body.ariaBusy = "false";
  }

  async ask() {
    const { maze, trialCell: monster, nextPosition } = this;
    const request = { maze, problem: this.session.problem, monster };
    try {
      /** @type {((View & {notes: string[]}) | null)[]} */
      const views = await Promise.all(
        this.player.chosen.map((view) => (view ? post("/show", { ...request, view }) : null)),
      );
      this.answered = maze;
      this.show(views, nextPosition);
      find("#rules", HTMLElement).textContent = views[0]?.notes.join(". ") ?? "";
      if (!this.isOutOfDate) this.nextPosition = null;
    } catch (error) {
      const hasStopped = error instanceof StoppedError;
      const title = hasStopped ? "The server has stopped" : "The server could not answer";
      this.answered = null;
      this.nextPosition ??= this.player.timeline.position;
      this.show([blankView(this.maze, title, hasStopped ? STOPPED : messageOf(error)), null], 0);
      if (hasStopped) this.retry = setTimeout(() => this.refresh(), RETRY_DELAY);
    }
  }

  /**
   * After an edit, a search stays at its step, or at its end if it had finished.
   * @type {(views: (View | null)[], position: number | null) => void}
   */
  show(views, position) {
    const { timeline } = this.player;
    const hasFinished = timeline.end > 0 && timeline.position === timeline.end;
    this.player.show(views, position ?? (hasFinished ? Infinity : timeline.position));
  }

  /** @param {Frame} frame */
  withPendingEdits(frame) {
    const { maze, answered } = this;
    const fits = frame.scene.rows === maze.rows && frame.scene.cols === maze.cols;
    if (maze === answered || !fits) return frame;
    return sketched(frame, answered, maze, this.session.problem === "monster");
  }
}
