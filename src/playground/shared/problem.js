/** Shows a problem beside the control that caused it, and selects the text at fault. */

import { html, set } from "./dom.js";
import { capital } from "./words.js";

/** @import { Problem } from "./api.js" */
/** @typedef {[start: number, end: number]} Span */

const WORD = /[^\s,;]+/g;
const PEG = /[a-z]|[^\s,;a-z]+/gi;
/** An edge may have spaces round its dash or colon, and before its colour. */
const EDGE =
  /[^\s,;:\p{Dash}]+(\s*[:\p{Dash}]\s*[^\s,;:\p{Dash}]*)*( +(blue|red|green|[brgle])\b(?!\s*\p{Dash}))?/giu;
/** The items of a field, where they are not words. @type {Record<string, RegExp>} */
const ITEMS = { edges: EDGE, start: PEG, goal: PEG, peg_names: /[^\s,;][^,;]*/g, names: /\S.*/g };

/** For each field of a request, advice in terms of the page. @type {Record<string, string>} */
const ADVICE = {
  candies: "type even counts between spaces, or set Odd start to Round",
  edges: "join every edge to the ground, which is 0, as in 0-1B",
  game: "write + between terms, and G for the drawn position",
  played: "press Undo or Start again",
  schedule: "press Undo or Start again",
  start: "check First peg",
  goal: "check First peg",
  arcs: "check First peg",
};

/** @param {Problem} problem */
function inWords({ message, lacksAdvice, field = "" }) {
  return capital(lacksAdvice ? `${message}; ${ADVICE[field] ?? "try a smaller puzzle"}` : message);
}

export class ProblemNote {
  #form;
  #elsewhere;
  /** The control that was last changed, if by a key. @type {EventTarget | null} */
  #typedIn = null;

  /**
   * @param {HTMLFormElement} form
   * @param {Element} elsewhere what a problem follows if no control is at fault
   */
  constructor(form, elsewhere) {
    this.#form = form;
    this.#elsewhere = elsewhere;
    form.addEventListener("input", (event) => {
      const isKey =
        event instanceof InputEvent &&
        !event.inputType.startsWith("insertFrom") &&
        (event.data ?? "").length <= 1;
      this.#typedIn = isKey ? event.target : null;
    });
  }

  /**
   * Says where a problem is shown, which on a phone may be off the screen.
   * @param {Problem} problem
   */
  whereabouts(problem) {
    const label = this.#control(problem)?.closest("label")?.firstChild?.textContent?.trim();
    return label ? `See the message at “${label}”.` : "";
  }

  /** @param {Problem} problem */
  show(problem) {
    const control = this.#control(problem);
    const id = `${this.#form.id}-problem`;
    const alert = html("p", { id, role: "alert" }, inWords(problem));
    const note = html("div", { class: "problem" }, alert);
    (control?.closest(".pair") ?? control?.closest(".field") ?? this.#elsewhere).after(note);
    if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) return;
    set(control, { "aria-invalid": "true", "aria-describedby": id });
    control.closest("details")?.setAttribute("open", "");

    const span = control.selectionStart === null ? undefined : locate(problem, control.value);
    if (!span) return;
    // Under a typist's hands, the next key would overwrite the selection.
    const isTyping = control === this.#typedIn && control === document.activeElement;
    if (!isTyping) control.setSelectionRange(...span);
    const button = note.appendChild(html("button", { type: "button" }, "Select it"));
    button.addEventListener("click", () => select(control, ...span));
  }

  clear() {
    this.#form.querySelector(".problem")?.remove();
    const control = this.#form.querySelector("[aria-invalid]");
    control?.removeAttribute("aria-invalid");
    control?.removeAttribute("aria-describedby");
  }

  /** @param {Problem} problem */
  #control({ field = "" }) {
    const name = CSS.escape(field);
    return this.#form.querySelector(
      `.field :is([name="${name}"], [data-pointer~="${name}"]):enabled`,
    );
  }
}

/**
 * Selects text and brings it into view, which browsers do only for a caret that gets the focus.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {number} start
 * @param {number} end
 */
function select(control, start, end) {
  control.setSelectionRange(start, start);
  control.focus();
  control.setSelectionRange(start, end);
}

/**
 * Where the fault is: the characters that the problem blames, or the item that it points to.
 * @param {Problem} problem
 * @param {string} text
 * @returns {Span | undefined}
 */
function locate({ field = "", item, span }, text) {
  /** A selection counts some characters as two. */
  const offset = (characters = 0) => [...text].slice(0, characters).join("").length;
  if (span) return [offset(span[0]), offset(span[1])];
  if (text.trimStart().startsWith("[")) return undefined;
  const found = [...text.matchAll(ITEMS[field] ?? WORD)][item];
  return found && [found.index, found.index + found[0].length];
}
