/** The page that `mazekit show` writes. */

import { pageData } from "#data";
import { Player } from "#player";

/** @type {{label: string, packed: string}[]} */
const views = pageData.views;
const player = new Player();

player.offer(views.map(({ label }, index) => [String(index), label]));
for (const menu of player.menus) menu.onchange = () => player.showPacked(views);
await player.showPacked(views);
