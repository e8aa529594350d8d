/** The legend under a board. */

import { palette } from "#data";
import { element, formatNumber } from "#dom";
import { drawIcon } from "#icons";

const ICON_SIZE = 96; // pixels, enough for any screen

/** @param {number} kind */
export function legendIcon(kind) {
  return drawIcon(palette.styles[kind].legendIcon, ICON_SIZE);
}

/**
 * @param {Scene} scene
 * @param {HTMLElement[]} made the entry for each kind, kept from one scene to the next
 */
export function legendEntries(scene, made) {
  const entries = scene.legend.map(
    (kind) => (made[kind] ??= element("li", "", legendIcon(kind), palette.styles[kind].name)),
  );
  if (!scene.scale) return entries;
  const shades = Object.values(scene.colours).slice(palette.firstShade - palette.lastShade - 1);
  const ramp = element("span", "ramp");
  ramp.style.background = `linear-gradient(to right, ${shades.join()})`;
  const ends = [0, scene.scale.maximum].map((end) => element("span", "faint", formatNumber(end)));
  return [...entries, element("li", "", scene.scale.name, ends[0], ramp, ends[1])];
}
