/** Generating, opening and saving: the dialogs, and pasting or dropping a maze on the page. */

import { bytesOf, pageData } from "#data";
import { element, find, isInDialog } from "#dom";
import { messageOf, post } from "#server";

/** @import { Editor } from "#editor" */

const PASTED = "pasted maze";
/** @type {Record<string, string>} the endings of the formats that are not saved as .txt */
const ENDINGS = { movingai: ".map", png: ".png", json: ".json", npy: ".npy" };

class Dialog {
  /**
   * @param {string} name
   * @param {(dialog: Dialog) => Promise<void>} action which may throw, to keep the dialog open
   */
  constructor(name, action) {
    this.root = find(`#${name}-dialog`, HTMLDialogElement);
    this.form = find("form", HTMLFormElement, this.root);
    this.error = find(".error", HTMLElement, this.root);
    this.button = find(`#${name}`, HTMLButtonElement);
    this.action = action;
    this.button.addEventListener("click", () => this.show());
    find(".cancel", HTMLButtonElement, this.root).onclick = () => this.root.close();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
  }

  show(error = "") {
    this.error.textContent = error;
    if (!this.root.open) this.root.showModal();
  }

  async submit() {
    try {
      await this.action(this);
      this.root.close();
    } catch (error) {
      this.show(messageOf(error));
    }
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }
}

/** @param {Editor} editor */
export function connectDialogs(editor) {
  connectNew(editor);
  connectOpen(editor);
  connectSave(editor);
}

/** @param {Editor} editor */
function connectNew(editor) {
  const dialog = new Dialog("new", async ({ form }) => {
    const { algorithm, ...texts } = Object.fromEntries(new FormData(form));
    const numbers = Object.entries(texts).map(([name, text]) => [name, text ? Number(text) : null]);
    const { problem } = editor.session;
    editor.open(await post("/generate", { problem, algorithm, ...Object.fromEntries(numbers) }));
  });
  const algorithm = find("select", HTMLSelectElement, dialog.form);
  algorithm.onchange = () => {
    dialog.field("loops").disabled = !algorithm.selectedOptions[0].classList.contains("carver");
  };
}

/** @param {Editor} editor */
function connectOpen(editor) {
  const dialog = new Dialog("open", async () => {
    const file = dialog.field("file").files?.[0] ?? new File([dialog.field("text").value], PASTED);
    if (file.size > pageData.mostBytes) throw new Error(pageData.tooLarge);
    const [format, legend] = [dialog.field("format").value, dialog.field("legend").value];
    const query = new URLSearchParams({ name: file.name, format, legend });
    // Reading it first tells a file that cannot be read from a server that has stopped.
    editor.open(await post(`/open?${query}`, new Blob([await file.arrayBuffer()])));
    dialog.form.reset();
  });
  dialog.field("file").onchange = () => dialog.submit();
  dialog.field("text").oninput = () => (dialog.field("file").value = "");

  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  const receive = (event, transfer) => {
    const text = transfer?.getData("text/plain") ?? "";
    if (!transfer || !(transfer.files.length || (text && !isInDialog(event)))) return;
    event.preventDefault();
    dialog.form.reset();
    dialog.field("text").value = text;
    if (!text) dialog.field("file").files = transfer.files;
    dialog.submit();
  };
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
}

/** @param {Editor} editor */
function connectSave(editor) {
  const dialog = new Dialog("save", async () => {
    const { maze, session, player } = editor;
    const target = dialog.field("target").value;
    const request = { maze, target, problem: session.problem, view: player.chosen[0] };
    const { content, notes } = await post("/save", request);
    const ending = target.startsWith(".") ? target : (ENDINGS[target] ?? ".txt");
    const name = maze.name.replace(/\.\w+$/, "") + ending;
    download(name, bytesOf(content));
    editor.tell(notes.length ? [`Saved ${name}, with changes to fit the format:`, ...notes] : []);
  });
  dialog.button.addEventListener("click", () => {
    dialog.field("target").value = pageData.problems[editor.session.problem].format;
  });
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
function download(name, bytes) {
  const link = element("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
