/** Draws the stacks that the server sends, and glides a disk that has changed peg. */

import { animate, asButton, decoration, redraw, set, svg } from "../shared/dom.js";
import { letter } from "./puzzle.js";

/** The picture narrows with the screen between these widths, so that disks keep their thickness. */
const NARROWEST = 420;
const WIDEST = 720;
const HEIGHT = 310;
const MARGIN = 12;
const FLOOR = 262;
const TALLEST_STACK = 200;
const THICKEST_DISK = 26;

/**
 * @typedef {object} Extras
 * @property {number} [duration] of a glide, in milliseconds
 * @property {number} [firstPeg] the number under the first peg
 * @property {number} [lifted] the peg, from 0, whose top disk is in the player's hand
 * @property {number} [pointed] the peg, from 0, to point at
 * @property {(peg: number) => void} [press] makes the pegs buttons
 */

export class Board {
  #picture;
  #shape = "";
  #pitch = 0;
  #thickness = 0;
  #top = 0;
  /** @type {SVGElement[]} */
  #pegs = [];
  /** @type {{ shape: SVGGElement, x: number, y: number }[]} */
  #disks = [];
  #pointer = svg("path", { class: "pointer", d: "M-9 -14h18l-9 14z" });

  /** @param {SVGSVGElement} picture */
  constructor(picture) {
    this.#picture = picture;
  }

  /**
   * @param {number[][]} stacks bottom first
   * @param {Extras} extras
   */
  draw(stacks, { duration = 0, firstPeg = 1, lifted, pointed, press } = {}) {
    const disks = stacks.reduce((sum, stack) => sum + stack.length, 0);
    const width = Math.min(Math.max(this.#picture.clientWidth, NARROWEST), WIDEST);
    const shape = [width, disks, stacks.length, firstPeg, Boolean(press)].join();
    if (shape !== this.#shape) this.#build(width, disks, stacks.length, firstPeg);
    const glide = shape === this.#shape ? duration : 0;
    this.#shape = shape;

    for (const [peg, stack] of stacks.entries()) {
      for (const [level, disk] of stack.entries()) {
        const held = peg === lifted && level === stack.length - 1;
        this.#place(
          disk,
          this.#centre(peg),
          held ? this.#hoverHeight() : FLOOR - (level + 1) * this.#thickness,
          glide,
        );
      }
      const column = this.#pegs[peg];
      const label = `Peg ${letter(peg)}: ${contents(stack)}`;
      if (!column) continue;
      if (press)
        asButton(set(column, { "aria-pressed": String(peg === lifted) }), label, () => press(peg));
      else set(column, { role: "img", "aria-label": label });
    }
    const visibility = pointed === undefined ? "hidden" : "visible";
    set(this.#pointer, {
      visibility,
      transform: `translate(${this.#centre(pointed ?? 0)} ${this.#top - 10})`,
    });
  }

  /**
   * @param {number} width
   * @param {number} disks
   * @param {number} pegs
   * @param {number} firstPeg
   */
  #build(width, disks, pegs, firstPeg) {
    this.#pitch = (width - 2 * MARGIN) / pegs;
    this.#thickness = Math.min(THICKEST_DISK, TALLEST_STACK / disks);
    this.#top = FLOOR - Math.max(disks * this.#thickness + 20, 130);
    set(this.#picture, { viewBox: `0 ${this.#sky()} ${width} ${HEIGHT - this.#sky()}` });
    this.#pegs = Array.from({ length: pegs }, (_, peg) => this.#column(peg));
    this.#disks = Array.from({ length: disks }, (_, index) => ({
      shape: this.#disk(index + 1, disks),
      x: NaN,
      y: NaN,
    }));
    const parts = [
      ...this.#pegs.map((_, peg) => this.#rod(peg, pegs > 8 ? "" : ` ${peg + firstPeg}`)),
      svg("rect", {
        class: "base",
        x: MARGIN,
        y: FLOOR,
        width: width - 2 * MARGIN,
        height: 8,
        rx: 4,
      }),
      ...this.#disks.map(({ shape }) => shape),
      this.#pointer,
    ];
    redraw(this.#picture, [...this.#pegs, decoration(parts)]);
  }

  /**
   * The column that stands for a peg, to a pointer and to a screen reader.
   * @param {number} peg
   */
  #column(peg) {
    const [x, y] = [MARGIN + peg * this.#pitch + 2, this.#sky() + 2];
    return svg("rect", {
      class: "peg",
      x,
      y,
      width: this.#pitch - 4,
      height: HEIGHT - y - 2,
      rx: 12,
    });
  }

  /**
   * @param {number} peg
   * @param {string} numeral
   */
  #rod(peg, numeral) {
    const x = this.#centre(peg);
    return svg(
      "g",
      { class: "rod" },
      svg("rect", { x: x - 3, y: this.#top, width: 6, height: FLOOR - this.#top + 4, rx: 3 }),
      svg("text", { x, y: FLOOR + 30 }, letter(peg), svg("tspan", {}, numeral)),
    );
  }

  /**
   * @param {number} disk
   * @param {number} disks
   */
  #disk(disk, disks) {
    const size = disks > 1 ? (disk - 1) / (disks - 1) : 0.5;
    const width = this.#pitch * (0.22 + 0.7 * size);
    const height = this.#thickness - Math.min(2, this.#thickness / 5);
    const shape = svg(
      "g",
      { class: "disk" },
      svg("rect", { x: -width / 2, width, height, rx: height / 2 }),
    );
    shape.style.setProperty("--size", String(size));
    if (height >= 16 && this.#pitch >= 80)
      shape.append(svg("text", { y: height / 2 }, String(disk)));
    return shape;
  }

  /**
   * @param {number} number
   * @param {number} x
   * @param {number} y
   * @param {number} duration
   */
  #place(number, x, y, duration) {
    const disk = this.#disks[number - 1];
    if (!disk || (disk.x === x && disk.y === y)) return;
    const over = this.#hoverHeight();
    const lift = disk.x === x || disk.y === over ? [] : [[disk.x, over]];
    const carry = disk.x === x ? [] : [[x, over]];
    const route = [[disk.x, disk.y], ...lift, ...carry, [x, y]];
    Object.assign(disk, { x, y });
    for (const running of duration > 0 ? disk.shape.getAnimations() : []) running.cancel();
    disk.shape.style.transform = `translate(${x}px, ${y}px)`;
    animate(
      disk.shape,
      route.map(([left, top]) => ({ transform: `translate(${left}px, ${top}px)` })),
      duration,
    );
  }

  /** @param {number} peg */
  #centre(peg) {
    return MARGIN + (peg + 0.5) * this.#pitch;
  }

  /** The top of the picture, which leaves room for a lifted disk. */
  #sky() {
    return this.#top - THICKEST_DISK - 18;
  }

  #hoverHeight() {
    return this.#top - this.#thickness - 8;
  }
}

/** @param {number[]} stack */
function contents(stack) {
  if (stack.length === 0) return "empty";
  if (stack.length > 12) return `${stack.length} disks, with ${stack.at(-1)} on top`;
  return `${stack.length === 1 ? "disk" : "disks"} ${stack.join(", ")}`;
}
