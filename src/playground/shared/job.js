/** One cancellable piece of work, and the indicator that shows while the server is slow. */

import { Problem, ask, lines } from "./api.js";
import { find, fromTemplate } from "./dom.js";

/** @import { Body, Line, Path } from "./api.js" */

/** A wait shorter than this many milliseconds shows no indicator. */
const PATIENCE = 300;

export class Indicator {
  /**
   * @param {HTMLElement} stage
   * @param {() => void} cancel
   */
  constructor(stage, cancel) {
    stage.append(fromTemplate("work"));
    this.box = find(stage, ".work", HTMLElement);
    this.bar = find(this.box, "progress", HTMLProgressElement);
    this.elapsed = find(this.box, "span", HTMLElement);
    find(this.box, "button", HTMLButtonElement).addEventListener("click", cancel);
  }

  /**
   * @template T
   * @param {Promise<T>} request
   */
  async during(request) {
    const started = performance.now();
    this.bar.removeAttribute("value");
    const timer = setInterval(() => {
      this.box.hidden = false;
      this.elapsed.textContent = `Working, ${((performance.now() - started) / 1000).toFixed(1)} s`;
    }, PATIENCE);
    try {
      return await request;
    } finally {
      clearInterval(timer);
      this.box.hidden = true;
    }
  }
}

/** Every method throws once the job is cancelled, so a stale answer is never drawn. */
export class Job {
  #controller = new AbortController();
  #indicator;

  /** @param {Indicator} indicator */
  constructor(indicator) {
    this.#indicator = indicator;
  }

  get cancelled() {
    return this.#controller.signal.aborted;
  }

  cancel() {
    this.#controller.abort();
  }

  /** @param {() => void} listener */
  whenCancelled(listener) {
    this.#controller.signal.addEventListener("abort", listener);
  }

  /**
   * @template {Path} P
   * @param {P} path
   * @param {Body<P>} body
   */
  ask(path, body) {
    return this.#await(ask(path, body, this.#controller.signal));
  }

  /**
   * The lines of one type from a stream, which `body` must keep short.
   * @template {Path} P
   * @template {string} Type
   * @param {P} path
   * @param {Body<P>} body
   * @param {Type} type
   * @param {number} [expected] how many there will be, for the progress bar
   */
  collect(path, body, type, expected) {
    const read = async () => {
      const items = [];
      for await (const line of lines(path, body, this.#controller.signal)) {
        if (/** @type {{ type: string }} */ (line).type === type) items.push(line);
        if (expected) this.#indicator.bar.value = items.length / expected;
      }
      return /** @type {Extract<Line<P>, { type: Type }>[]} */ (items);
    };
    return this.#await(read());
  }

  /** @param {number} milliseconds */
  async sleep(milliseconds) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    this.#controller.signal.throwIfAborted();
  }

  /**
   * @template T
   * @param {Promise<T>} request
   */
  async #await(request) {
    try {
      return await this.#indicator.during(request);
    } catch (error) {
      // Browsers report every failure of the network as a TypeError.
      throw error instanceof TypeError
        ? new Problem({ detail: "the server cannot be reached" })
        : error;
    } finally {
      this.#controller.signal.throwIfAborted();
    }
  }
}
