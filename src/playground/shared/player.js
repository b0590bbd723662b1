/** Play, pause, step and scrub through a sequence of any length, holding one page of it. */

import { find, fromTemplate, set } from "./dom.js";
import { capital, number } from "./words.js";

/** @import { Job } from "./job.js" */
/** @import { Panel } from "./panel.js" */

/** @typedef {{ position: bigint, draw: (duration: number) => void }} Frame */

/**
 * @typedef {object} Reel
 * @property {bigint} length the last position
 * @property {number} frameSize how many numbers a frame holds
 * @property {(job: Job, position: string) => Promise<Frame>} at
 * @property {(job: Job, position: bigint, limit: number) => Promise<Frame[]>} after
 */

/** How many numbers one page of frames may hold. */
const PAGE_SIZE = 60_000;
const MOST_FRAMES = 1000;
/** The slider's finest division. The field beside it reaches the positions in between. */
const NOTCHES = 1000n;
/** Milliseconds: the shortest time between two drawings, and the longest animation. */
const BLINK = 16;
const GLIDE = 450;

export class Player {
  /** @type {Reel | undefined} */
  #reel;
  /** @type {Job | undefined} */
  #playing;
  /** The last control used while the reel was loading. @type {(() => void) | undefined} */
  #pending;
  #position = 0n;
  #panel;
  #unit;
  #play;
  #scrub;
  #field;

  /**
   * @param {Panel} panel
   * @param {string} unit the name of the field that holds the position
   */
  constructor(panel, unit) {
    const root = find(panel.form, ".player", HTMLElement);
    root.append(fromTemplate("player"));
    /** @param {string} control */
    const button = (control) => find(root, `[data-control=${control}]`, HTMLButtonElement);
    this.#panel = panel;
    this.#unit = unit;
    this.#play = button("play");
    this.#scrub = find(root, "[data-control=scrub]", HTMLInputElement);
    this.#field = find(root, "[data-control=position]", HTMLInputElement);
    set(this.#field, { name: unit, "data-pointer": "offset" });
    find(root, ".field span", HTMLElement).textContent = capital(unit);

    this.#play.addEventListener("click", () => this.#whenLoaded(() => this.#toggle()));
    button("back").addEventListener("click", () => this.#whenLoaded(() => this.#nudge(-1n)));
    button("forward").addEventListener("click", () => this.#whenLoaded(() => this.#nudge(1n)));
    this.#field.addEventListener("input", () => this.#seek(this.#typed(), 0, 250));
    this.#scrub.addEventListener("input", () => {
      const notch = BigInt(this.#scrub.value);
      const notches = BigInt(this.#scrub.max);
      this.#whenLoaded(() => this.#jump((notch * (this.#reel?.length ?? 0n)) / notches, 0));
    });
    find(root, "select", HTMLSelectElement).addEventListener("input", () => panel.record());
  }

  /**
   * Takes a new sequence, and shows the position that the field names.
   * @param {Job} job
   * @param {Promise<Reel>} reel
   */
  async load(job, reel) {
    this.#reel = this.#pending = undefined;
    this.#reel = await reel;
    const { length } = this.#reel;
    this.#scrub.max = String(length < NOTCHES ? length || 1n : NOTCHES);
    this.#show(await this.#reel.at(job, this.#typed()), 0);
    this.#obeyPending();
  }

  /** @param {() => void} action */
  #whenLoaded(action) {
    this.#pending = action;
    if (this.#reel) this.#obeyPending();
  }

  #obeyPending() {
    const action = this.#pending;
    this.#pending = undefined;
    action?.();
  }

  #typed() {
    return this.#field.value.replace(/[\s,]/g, "") || "0";
  }

  /** @param {bigint} by */
  #nudge(by) {
    const position = this.#position + by;
    if (position >= 0n && position <= (this.#reel?.length ?? 0n)) this.#jump(position, GLIDE);
  }

  /**
   * @param {bigint} position
   * @param {number} duration
   */
  #jump(position, duration) {
    this.#position = position;
    this.#field.value = String(position);
    this.#seek(String(position), duration, 0);
  }

  /**
   * @param {string} position
   * @param {number} duration
   * @param {number} delay
   */
  #seek(position, duration, delay) {
    const reel = this.#reel;
    if (!reel) return;
    this.#panel.run(async (job) => {
      await job.sleep(delay);
      this.#show(await reel.at(job, position), duration);
    });
  }

  #toggle() {
    const reel = this.#reel;
    if (this.#playing) this.#playing.cancel();
    else if (reel) this.#panel.run((job) => this.#playThrough(job, reel));
  }

  /**
   * @param {Job} job
   * @param {Reel} reel
   */
  async #playThrough(job, reel) {
    this.#setPlaying(job);
    job.whenCancelled(() => this.#setPlaying(undefined));
    try {
      if (this.#position >= reel.length) this.#show(await reel.at(job, "0"), 0);
      const limit = Math.min(Math.ceil(PAGE_SIZE / (reel.frameSize + 1)), MOST_FRAMES);
      while (this.#position < reel.length)
        await this.#playPage(job, await reel.after(job, this.#position, limit));
    } finally {
      if (this.#playing === job) this.#setPlaying(undefined);
    }
  }

  /**
   * At speeds past the screen's, frames are passed over.
   * @param {Job} job
   * @param {Frame[]} frames
   */
  async #playPage(job, frames) {
    let owed = 0;
    for (const frame of frames) {
      const interval = 1000 / Number(this.#panel.fields.text("speed"));
      owed += interval;
      if (owed < BLINK && frame !== frames.at(-1)) continue;
      this.#show(frame, Math.min(0.9 * interval, GLIDE));
      await job.sleep(owed);
      owed = 0;
    }
  }

  /** @param {Job | undefined} job */
  #setPlaying(job) {
    this.#playing = job;
    this.#play.textContent = job ? "Pause" : "Play";
    this.#panel.hush(job !== undefined);
  }

  /**
   * @param {Frame} frame
   * @param {number} duration
   */
  #show({ position, draw }, duration) {
    const length = this.#reel?.length || 1n;
    this.#position = position;
    this.#scrub.value = String((position * BigInt(this.#scrub.max) + length / 2n) / length);
    set(this.#scrub, { "aria-valuetext": `${this.#unit} ${number(position)}` });
    this.#panel.record(
      this.#typed() === String(position) ? {} : { [this.#unit]: String(position) },
    );
    draw(duration);
  }
}
