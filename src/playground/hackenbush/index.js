/** Hackenbush's panel: its two modes, and the gallery. */

import { find, html } from "../shared/dom.js";
import { Panel } from "../shared/panel.js";
import { drawing } from "./draw.js";
import { FIGURE, GALLERY } from "./gallery.js";
import { playing } from "./play.js";

export function hackenbush() {
  const panel = new Panel("hackenbush", FIGURE);
  panel.modes = { play: playing(panel), draw: drawing(panel) };
  for (const [name, fields] of Object.entries(GALLERY)) {
    const button = html("button", { type: "button" }, name);
    button.addEventListener("click", () => panel.update(fields));
    find(panel.form, ".gallery", HTMLElement).append(button);
  }
  return panel;
}
