/** The page that `mazekit show` writes. */

import { pageData } from "#data";
import { Player } from "#player";

/** @type {{label: string, packed: string}[]} */
const views = pageData.views;
const player = new Player();

player.offer(views.map(({ label }, index) => [String(index), label]));
const showChosen = () => player.showPacked(views.map(({ packed }) => packed));
for (const menu of player.menus) menu.onchange = showChosen;
await showChosen();
