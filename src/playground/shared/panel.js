/** What the three puzzles share: fields that follow the link, modes, and one job at a time. */

import { Problem } from "./api.js";
import { Command } from "./command.js";
import { find, html } from "./dom.js";
import { Fields } from "./fields.js";
import { Indicator, Job } from "./job.js";
import { LONGEST_VALUE, writeLink } from "./link.js";
import { capital } from "./words.js";

/** @import { Values } from "./fields.js" */
/** @typedef {(job: Job) => Promise<void>} Task */

/** Milliseconds of quiet after typing before the server is asked. */
const TYPING_PAUSE = 250;
/** Milliseconds between changes to the address, which browsers ration. */
const LINK_PAUSE = 350;

export class Panel {
  /** What shows the fields, for each mode. @type {Record<string, Task>} */
  modes = {};
  #firstLook;
  #tab;
  #caption;
  #indicator;
  #job;
  #linkTimer = 0;

  /**
   * @param {string} puzzle
   * @param {Values} firstLook the fields for a link that gives none
   */
  constructor(puzzle, firstLook) {
    this.puzzle = puzzle;
    this.form = find(document, `#${puzzle}-panel`, HTMLFormElement);
    this.picture = find(this.form, ".picture", SVGSVGElement);
    this.fields = new Fields(this.form);
    this.command = new Command(this.form);
    this.#firstLook = firstLook;
    this.#tab = find(document, `nav [data-puzzle=${puzzle}]`, HTMLAnchorElement);
    this.#caption = find(this.form, ".caption", HTMLElement);
    this.#indicator = new Indicator(find(this.form, ".stage", HTMLElement), () => {
      this.#job.cancel();
      this.say("Cancelled", "The server has stopped working on it.");
      this.#offerRetry().focus();
    });
    this.#job = new Job(this.#indicator);
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", (event) => this.#edited(event));
  }

  /** @param {Values} values */
  open(values) {
    this.fields.reset();
    this.form.hidden = false;
    this.#tab.setAttribute("aria-current", "page");
    document.title = `${this.#tab.textContent} · Tripos`;
    this.update(Object.keys(values).length > 0 ? values : this.#firstLook);
  }

  close() {
    this.#job.cancel();
    clearTimeout(this.#linkTimer);
    this.#linkTimer = 0;
    this.form.hidden = true;
    this.#tab.removeAttribute("aria-current");
  }

  /**
   * Changes fields, and shows the result.
   * @param {Values} values
   */
  update(values = {}, delay = 0) {
    this.fields.assign(values);
    const mode = this.fields.text("mode");
    for (const part of this.form.querySelectorAll("fieldset")) {
      part.hidden = part.disabled = part.dataset.mode !== mode;
    }
    this.record();
    this.run(async (job) => {
      if (delay > 0) await job.sleep(delay);
      await this.modes[mode]?.(job);
    });
  }

  /**
   * Changes fields that are already shown, and so the link.
   * @param {Values} values
   */
  record(values = {}) {
    this.fields.assign(values);
    const entries = this.fields.entries();
    const link = writeLink(this.puzzle, entries);
    this.#tab.href = link;
    this.form.classList.toggle(
      "beyond-link",
      entries.some(([, value]) => value.length > LONGEST_VALUE),
    );
    if (this.#linkTimer !== 0) return;
    history.replaceState(null, "", link);
    this.#linkTimer = window.setTimeout(() => {
      this.#linkTimer = 0;
      if (this.#tab.hash !== link && location.hash === link) this.record();
    }, LINK_PAUSE);
  }

  /**
   * Cancels the job in hand, and starts another.
   * @param {Task} task
   */
  run(task) {
    this.#job.cancel();
    const job = (this.#job = new Job(this.#indicator));
    this.fields.forgive();
    task(job).catch((/** @type {unknown} */ error) => {
      if (job.cancelled) return;
      if (!(error instanceof Problem)) throw error;
      this.say("No answer");
      this.form.classList.add("stale");
      this.fields.blame(capital(error.message), error.field, this.#caption);
      if (error.field === undefined) this.#offerRetry();
    });
  }

  /**
   * Puts what the picture shows into words.
   * @param {string} headline
   */
  say(headline, detail = "") {
    this.form.classList.remove("stale");
    this.#caption.replaceChildren(html("strong", {}, headline), html("span", {}, detail));
  }

  /**
   * Spares a screen reader the captions of a running animation.
   * @param {boolean} hushed
   */
  hush(hushed) {
    this.#caption.setAttribute("aria-live", hushed ? "off" : "polite");
  }

  /**
   * @param {string} action the button's `data-action`
   * @param {() => void} press
   */
  on(action, press) {
    find(this.form, `[data-action=${action}]`, HTMLButtonElement).addEventListener("click", press);
  }

  #offerRetry() {
    const retry = html("button", { type: "button" }, "Try again");
    retry.addEventListener("click", () => this.update());
    return this.#caption.appendChild(retry);
  }

  /** @param {Event} event */
  #edited({ target }) {
    if (!(target instanceof HTMLElement) || target.closest(".player")) return;
    const outdated = target.closest("[data-resets]")?.getAttribute("data-resets")?.split(" ") ?? [];
    const typed = !target.matches("select, [type=radio]");
    this.update(Object.fromEntries(outdated.map((name) => [name, ""])), typed ? TYPING_PAUSE : 0);
  }
}
