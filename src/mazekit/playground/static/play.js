/** The playground: the tabs, the tools and the keyboard's shortcuts. */

import { KIND, NONE, pageData } from "#data";
import { connectDialogs } from "#dialogs";
import { find, isTyping } from "#dom";
import { Editor } from "#editor";
import { legendIcon } from "#legend";
import { isSame } from "#session";

const editor = new Editor();
const [undo, redo] = ["#undo", "#redo"].map((id) => find(id, HTMLButtonElement));
const worth = find("#worth", HTMLSelectElement);
const tabs = [...find(".tabs", HTMLElement).querySelectorAll("button")];
const tools = [...find(".tools", HTMLElement).querySelectorAll("button")];

/** @param {string} tool */
function chooseTool(tool) {
  editor.tool = tool;
  editor.tryMonsterAt(NONE);
  showState();
}

function showState() {
  const { problem, index, mazes } = editor.session;
  document.body.dataset.problem = problem;
  document.title = `${editor.maze.name} - mazekit play`;
  if (!tools.some((tool) => tool.value === editor.tool && tool.offsetParent)) editor.tool = "wall";
  for (const tab of tabs) tab.ariaPressed = String(tab.value === problem);
  for (const tool of tools) tool.ariaPressed = String(tool.value === editor.tool);
  undo.disabled = index === 0;
  redo.disabled = index === mazes.length - 1;
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (isTyping(event) || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    const buttons = { z: event.shiftKey ? redo : undo, y: redo };
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    buttons[key].click();
  } else if (/^[1-9]$/.test(key)) {
    editor.treasure = worth.value = key;
    chooseTool("treasure");
  } else {
    tools.find((tool) => tool.dataset.key === key)?.click();
  }
}

for (const tab of tabs) tab.onclick = () => editor.setProblem(tab.value);
for (const tool of tools) {
  tool.onclick = () => chooseTool(tool.value);
  if (tool.dataset.icon) tool.prepend(legendIcon(KIND[tool.dataset.icon]));
}
worth.onchange = () => {
  editor.treasure = worth.value;
  chooseTool("treasure");
};
undo.onclick = () => editor.travel(-1);
redo.onclick = () => editor.travel(1);
find("#notice button", HTMLButtonElement).onclick = () => editor.tell([]);
find(".panes", HTMLElement).addEventListener("pointerup", () => editor.tell([]), true);
document.addEventListener("keydown", shortcut);
connectDialogs(editor);
editor.onChange = showState;

/** @type {Opened | null} */
const file = pageData.opened;
const { session } = editor;
const isReload = performance
  .getEntriesByType("navigation")
  .some((entry) => /** @type {PerformanceNavigationTiming} */ (entry).type !== "navigate");
// A file from the command line goes on top of the last session, which undo brings back.
if (file && !(isReload && isSame(file.maze, session.file))) {
  session.file = file.maze;
  const hasOlder = session.mazes.length > 1 && !isSame(file.maze, editor.maze);
  editor.open({
    ...file,
    notes: [...file.notes, ...(hasOlder ? ["Undo brings back your last maze"] : [])],
  });
} else {
  editor.setProblem(session.problem, session.position);
}
