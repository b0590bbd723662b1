/** The curl command for what is shown, with its copy button. */

import { address } from "./api.js";
import { find, fromTemplate } from "./dom.js";

/** @import { Body, Path } from "./api.js" */

/** A longer command is cut short on the page, and copied whole. */
const LONGEST_SHOWN = 400;

export class Command {
  #text = "";
  #shown;
  #button;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(fromTemplate("command"));
    this.#shown = find(parent, ".command pre", HTMLElement);
    this.#button = find(parent, ".command button", HTMLButtonElement);
    this.#button.addEventListener("click", () => void this.#copy());
  }

  /**
   * @template {Path} P
   * @param {P} path
   * @param {Body<P>[]} bodies one for each request
   */
  show(path, ...bodies) {
    const commands = bodies.map(
      (body) => `curl -s ${quote(address(path))} \\\n  -d ${quote(JSON.stringify(body))}`,
    );
    this.#text = commands.join("\n");
    const cut = this.#text.length > LONGEST_SHOWN;
    this.#shown.textContent = cut ? `${this.#text.slice(0, LONGEST_SHOWN)}…` : this.#text;
    this.#button.textContent = "Copy";
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#text);
      this.#button.textContent = "Copied";
    } catch {
      // Plain HTTP has no clipboard away from localhost.
      this.#shown.textContent = this.#text;
      getSelection()?.selectAllChildren(this.#shown);
      this.#button.textContent = "Selected";
    }
  }
}

/** @param {string} text */
function quote(text) {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
