/** The panel beside a recording: its counts, its loop, its current cell and its bag. */

import { NONE } from "#data";
import { cellName, element, find, formatNumber } from "#dom";

/** @import { Playback } from "#playback" */

const MOST_ENTRIES_SHOWN = 48;

export class Inspector {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.counts = find(".counts", HTMLElement, root);
    this.code = find(".code", HTMLElement, root);
    this.current = find(".current", HTMLElement, root);
    this.bag = find(".bag", HTMLElement, root);
    this.bagTitle = find("h3", HTMLElement, this.bag);
    this.bagEntries = find("ol", HTMLElement, this.bag);
  }

  /** @param {Playback | null} playback */
  show(playback) {
    this.root.hidden = !playback;
    if (!playback) return;
    const counts = playback.recording.counts.map((name, index) => {
      const value = element("dd", "", formatNumber(playback.counts[index]));
      return element("div", "", element("dt", "", name), value);
    });
    this.counts.replaceChildren(...counts);
    this.code.replaceChildren(...codeLines(playback));
    this.current.replaceChildren(...currentCell(playback));
    this.showBag(playback);
  }

  /** @param {Playback} playback */
  showBag(playback) {
    const { bag } = playback.recording;
    this.bag.hidden = !bag;
    if (!bag) return;
    const waiting = playback.waiting();
    this.bagTitle.textContent = `${formatNumber(waiting.length)} in the ${bag.name}`;
    const shown = waiting.slice(0, MOST_ENTRIES_SHOWN);
    this.bagEntries.replaceChildren(...shown.map((entry) => bagEntry(playback, entry, bag.key)));
  }
}

/**
 * List the lines of the loop, with the current one, and those that this step has been through.
 * @param {Playback} playback
 */
function codeLines({ recording, ticks, tick, stepEnds, step }) {
  const done = new Set(ticks.line.subarray(step ? stepEnds[step - 1] + 1 : 0, tick));
  return recording.code.flatMap((text, line) => {
    const item = element("li", done.has(line) ? "done" : "", text.trim());
    item.style.setProperty("--indent", String(text.search(/\S/)));
    if (line === ticks.line[tick]) item.setAttribute("aria-current", "step");
    return text ? [item] : [];
  });
}

/** @param {Playback} playback */
function currentCell(playback) {
  const cell = playback.current;
  if (cell === NONE) return [element("span", "faint", "No current cell")];
  const name = element("b", "", cellName(cell, playback.first.scene.cols));
  const scores = scoresOf(playback, playback.ticks.entry[playback.tick]);
  const parts = Object.entries(scores).map(([key, value]) =>
    element("span", "", element("i", "", key), ` = ${formatNumber(value)}`),
  );
  return [name, ...parts];
}

/**
 * Give an entry's g, and its h and f if the search has a goal to estimate the way to.
 * @param {Playback} playback
 * @param {number} entry
 * @returns {Record<string, number>}
 */
export function scoresOf({ entries, recording }, entry) {
  if (!entries || entry === NONE) return {};
  const [g, h] = [entries.g[entry], entries.h[entry]];
  return recording.bag?.hasHeuristic ? { g, h, f: g + h } : { g };
}

/**
 * @param {Playback} playback
 * @param {number} entry
 * @param {string} key
 */
function bagEntry(playback, entry, key) {
  const cell = playback.entries?.cell[entry] ?? NONE;
  const isStale = ![NONE, entry].includes(playback.markedBy[cell]);
  const name = element("b", "", cellName(cell, playback.first.scene.cols));
  const score = element("small", "", `${key} ${scoresOf(playback, entry)[key] ?? 0}`);
  return element("li", isStale ? "stale" : "", name, score);
}
