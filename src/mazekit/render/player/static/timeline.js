/** The controls that play, pause, step and scrub. They move all the panes together. */

import { find, formatNumber, isInDialog } from "#dom";
import { clamp } from "#viewport";

/** @import { Pane } from "#pane" */

const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000]; // a second
const SECONDS_TO_PLAY = 60; // at most, until the user chooses a speed
const LONGEST_FRAME = 0.25; // seconds. A tab that was hidden goes on from where it was.

export class Timeline {
  /** A number of steps, or of lines if the user goes line by line. */
  position = 0;
  isPlaying = false;
  hasChosenSpeed = false;
  animation = 0;

  /** @param {Pane[]} panes */
  constructor(panes) {
    this.panes = panes;
    this.root = find(".timeline", HTMLElement);
    this.slider = find("#position", HTMLInputElement);
    this.speed = find("#speed", HTMLInputElement);
    this.byLine = find("#by-line", HTMLInputElement);
    this.playButton = find("#play", HTMLButtonElement);
    this.speed.max = String(SPEEDS.length - 1);
    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    this.speed.oninput = () => {
      this.hasChosenSpeed = true;
      this.showSpeed();
    };
    this.byLine.onchange = () => this.changeUnit();
    this.playButton.onclick = () => this.setPlaying(!this.isPlaying);
    for (const [id, by] of Object.entries({
      first: -Infinity,
      back: -1,
      next: 1,
      last: Infinity,
    })) {
      find(`#${id}`, HTMLButtonElement).onclick = () => this.stopAt(this.position + by);
    }
    document.addEventListener("keydown", (event) => this.key(event));
  }

  get playbacks() {
    return this.panes.flatMap((pane) => pane.playback ?? []);
  }

  get end() {
    const ends = this.playbacks.map((each) =>
      this.byLine.checked ? each.lastTick : each.stepEnds.length - 1,
    );
    return Math.max(0, ...ends);
  }

  /**
   * Fit the controls to what the panes now hold, and draw them.
   * @param {number} position
   */
  reset(position) {
    this.root.classList.toggle("idle", !this.playbacks.length);
    if (!this.playbacks.length) this.setPlaying(false);
    if (!this.hasChosenSpeed) {
      const enough = SPEEDS.findLastIndex((speed) => speed * SECONDS_TO_PLAY < this.end) + 1;
      this.speed.valueAsNumber = Math.max(enough, 1);
    }
    this.showSpeed();
    this.seek(position);
  }

  /** @param {number} position */
  seek(position) {
    const { end } = this;
    this.position = clamp(position, 0, end);
    for (const playback of this.playbacks) {
      const step = Math.min(this.position, playback.stepEnds.length - 1);
      playback.seek(this.byLine.checked ? this.position : playback.stepEnds[step]);
    }
    this.slider.max = String(end);
    this.slider.valueAsNumber = this.position;
    const unit = this.byLine.checked ? "Line" : "Step";
    const label = find("#position-label", HTMLElement);
    label.textContent = `${unit} ${formatNumber(this.position)} of ${formatNumber(end)}`;
    for (const pane of this.panes) pane.draw();
  }

  /** @param {number} position */
  stopAt(position) {
    this.setPlaying(false);
    this.seek(position);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.playButton.ariaLabel = isPlaying ? "Pause" : "Play";
    cancelAnimationFrame(this.animation);
    if (!isPlaying) return;
    if (this.position === this.end) this.seek(0);
    let [before, owed] = [performance.now(), 0];
    /** @param {number} now */
    const advance = (now) => {
      owed += clamp((now - before) / 1000, 0, LONGEST_FRAME) * SPEEDS[this.speed.valueAsNumber];
      if (owed >= 1) this.seek(this.position + Math.floor(owed));
      [before, owed] = [now, owed % 1];
      if (this.position === this.end) this.setPlaying(false);
      else this.animation = requestAnimationFrame(advance);
    };
    this.animation = requestAnimationFrame(advance);
  }

  /** Change between steps and lines, staying where the recording that has gone furthest is. */
  changeUnit() {
    const places = this.playbacks.map((each) => (this.byLine.checked ? each.tick : each.step));
    this.seek(Math.max(0, ...places));
  }

  showSpeed() {
    const text = `${formatNumber(SPEEDS[this.speed.valueAsNumber])}/s`;
    find("#speed-label", HTMLElement).textContent = this.speed.ariaValueText = text;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (isTaken || isInDialog(event) || !this.playbacks.length) return;
    // While the player is far down a page, as under a race's standings, the keys scroll.
    if (find(".player", HTMLElement).getBoundingClientRect().top > innerHeight / 2) return;
    const target = /** @type {Element} */ (event.target);
    /** @type {Record<string, number>} */
    const moves = { PageUp: -1, PageDown: 1 };
    if (!target.matches("input[type=range]")) {
      Object.assign(moves, { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity });
    }
    const hasOwnSpace = target.matches("button, input[type=checkbox]");
    if (event.key in moves) this.stopAt(this.position + moves[event.key]);
    else if (event.key === " " && !hasOwnSpace) this.setPlaying(!this.isPlaying);
    else return;
    event.preventDefault();
  }
}
