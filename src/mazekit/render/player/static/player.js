/** Two panes, a menu for each, and the timeline that they share. */

import { unpack } from "#data";
import { find } from "#dom";
import { Pane } from "#pane";
import { Timeline } from "#timeline";

export class Player {
  #choicesMade = 0;

  constructor() {
    this.panes = ["#first-pane", "#second-pane"].map((id) => new Pane(find(id, HTMLElement)));
    this.menus = ["#first-view", "#second-view"].map((id) => find(id, HTMLSelectElement));
    this.timeline = new Timeline(this.panes);
    this.playsNext = false;
    find("#watch", HTMLButtonElement).onclick = () => {
      this.playsNext = true;
      this.menus[0].selectedIndex = 1; // the first search, after the answer
      this.menus[0].dispatchEvent(new Event("change"));
    };
  }

  /** The names of the chosen views. The second is empty if there is only one. */
  get chosen() {
    return this.menus.map((menu) => menu.value);
  }

  /**
   * Fill the menus.
   * @param {[name: string, label: string][]} views
   * @param {string[]} chosen names, which are ignored unless they are on offer
   */
  offer(views, chosen = []) {
    this.menus.forEach((menu, index) => {
      const choices = index ? [["", "Nothing"], ...views] : views;
      const options = choices.map(([name, label]) => new Option(label, name));
      menu.replaceChildren(...options);
      menu.selectedIndex = Math.max(
        choices.findIndex(([name]) => name === chosen[index]),
        0,
      );
    });
    find(".menus", HTMLElement).hidden = views.length < 2;
  }

  /**
   * @param {(View | null)[]} views one for each pane
   * @param {number} position on the timeline
   */
  show(views, position) {
    this.panes.forEach((pane, index) => pane.load(views[index]));
    this.timeline.reset(position);
    if (this.playsNext && this.timeline.end) {
      this.timeline.playButton.focus({ preventScroll: true });
      this.timeline.setPlaying(true);
    }
    this.playsNext = false;
  }

  /**
   * Show, from their start, the chosen ones of some views that the page holds.
   * @param {string[]} views packed, and named in the menus by their indexes
   */
  async showPacked(views) {
    const choice = ++this.#choicesMade;
    const chosen = this.chosen.map((name) => (name ? unpack(views[Number(name)]) : null));
    const unpacked = await Promise.all(chosen);
    if (choice === this.#choicesMade) this.show(unpacked, 0); // unless a later choice was made meanwhile
  }
}
