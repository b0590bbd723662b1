/** A panel's state, which lives in its form's named controls and nowhere else. */

import { html, set } from "./dom.js";

/** @typedef {Record<string, string>} Values */

export class Fields {
  #form;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
  }

  /** @param {string} name */
  text(name) {
    return this.#control(name)?.value ?? "";
  }

  /** @param {string} name */
  words(name) {
    return this.text(name)
      .split(/[\s,]+/)
      .filter(Boolean);
  }

  /** @param {string} name */
  integer(name) {
    const text = this.text(name).trim();
    return text === "" ? undefined : integer(text);
  }

  /** @param {string} name */
  integers(name) {
    return this.words(name).map(integer);
  }

  /**
   * @template {string} const Option
   * @param {string} name
   * @param {Option[]} options
   */
  choice(name, options) {
    return options.find((option) => option === this.text(name));
  }

  /** The fields of the present mode, in the page's order. */
  entries() {
    return [...new FormData(this.#form).keys()].map(
      (name) => /** @type {[string, string]} */ ([name, this.text(name)]),
    );
  }

  /**
   * Sets fields. Unknown names, and values that a list does not offer, are ignored.
   * @param {Values} values
   */
  assign(values) {
    for (const [name, value] of Object.entries(values)) {
      const control = this.#control(name);
      const offered =
        !(control instanceof HTMLSelectElement) ||
        [...control.options].some((option) => option.value === value);
      if (control && offered) control.value = value;
    }
  }

  reset() {
    this.#form.reset();
    // To a form's own reset, whatever a hidden input holds is its default.
    for (const input of this.#form.querySelectorAll("input[type=hidden]"))
      input.removeAttribute("value");
  }

  /**
   * Shows a message beside the visible control that fills a field of the request, or else after
   * `elsewhere`.
   * @param {string} message
   * @param {string | undefined} field
   * @param {Element} elsewhere
   */
  blame(message, field, elsewhere) {
    const name = CSS.escape(field ?? "");
    const control = this.#form.querySelector(
      `.field :is([name="${name}"], [data-pointer~="${name}"]):enabled`,
    );
    const id = `${this.#form.id}-problem`;
    const alert = html("p", { id, class: "problem", role: "alert" }, message);
    (control?.closest(".pair") ?? control?.closest(".field") ?? elsewhere).after(alert);
    if (control) set(control, { "aria-invalid": "true", "aria-describedby": id });
  }

  forgive() {
    this.#form.querySelector(".problem")?.remove();
    const control = this.#form.querySelector("[aria-invalid]");
    control?.removeAttribute("aria-invalid");
    control?.removeAttribute("aria-describedby");
  }

  /** @param {string} name */
  #control(name) {
    const control = this.#form.elements.namedItem(name);
    const holdsValue =
      control instanceof HTMLInputElement ||
      control instanceof HTMLTextAreaElement ||
      control instanceof HTMLSelectElement ||
      control instanceof RadioNodeList;
    return holdsValue ? control : undefined;
  }
}

/**
 * A small integer as a number. Anything else goes to the server as it was typed, to be read
 * exactly or refused with a reason.
 * @param {string} text
 */
export function integer(text) {
  return /^\d{1,15}$/.test(text)
    ? Number(text)
    : /** @type {number} */ (/** @type {unknown} */ (text));
}
