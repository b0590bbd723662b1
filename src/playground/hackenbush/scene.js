/** Draws a position: what stands, what may be cut, which moves win, and what has just fallen. */

import { animate, asButton, redraw, set, svg } from "../shared/dom.js";
import { capital } from "../shared/words.js";
import { GROUND_Y, HEIGHT, WIDTH, curves } from "./layout.js";

/** @import { Answer } from "../shared/api.js" */
/** @import { Edge, Point } from "./notation.js" */
/** @typedef {{ edges: Edge[], joints: Map<string, Point> }} Sketch */

/**
 * @typedef {object} Extras
 * @property {(edge: number) => void} [cut] makes the legal moves buttons
 * @property {number[]} [falling] edges that are seen to fall
 * @property {SVGElement[]} [overlay]
 */

/**
 * @param {SVGSVGElement} picture
 * @param {Sketch} sketch
 * @param {Answer<"/hackenbush/options">} answer
 * @param {Extras} extras
 */
export function drawScene(picture, { edges, joints }, answer, { cut, falling = [], overlay = [] }) {
  const standing = new Set(answer.standing);
  const options = new Map(answer.options.map((option) => [option.edge, option]));
  const ghosts = [];
  const shapes = [];
  const stars = [];
  for (const [edge, { path, middle }] of curves(edges, joints).entries()) {
    const colour = edges[edge]?.colour ?? "";
    const shape = svg(
      "g",
      { class: `edge ${colour}`, "data-key": edge },
      // Without this an upright edge has no width, and a screen reader nothing to frame.
      svg("circle", { cx: middle.x, cy: middle.y, r: 10 }),
      svg("path", { class: "reach", d: path }),
      svg("path", { class: "line", d: path }),
    );
    if (!standing.has(edge)) {
      ghosts.push(svg("path", { class: "ghost", d: path }));
      if (falling.includes(edge)) ghosts.push(drop(shape, middle));
      continue;
    }
    const option = options.get(edge);
    const wins = option?.winner === answer.to_move;
    const label = `edge ${edge}, ${colour}${wins ? ", a winning move" : ""}`;
    shape.append(svg("title", {}, capital(label)));
    if (option && cut) asButton(shape, `${capital(option.action)} ${label}`, () => cut(edge));
    else set(shape, { role: "img", "aria-label": capital(label) });
    if (wins) stars.push(star(middle));
    shapes.push(shape);
  }
  const held = new Set(
    edges.flatMap(({ from, to }, edge) => (standing.has(edge) ? [from, to] : [])),
  );
  const dots = [...joints]
    .filter(([name]) => held.has(name))
    .map(([, { x, y }]) => svg("circle", { class: "joint", cx: x, cy: y, r: 4.5 }));

  set(picture, { viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  picture.classList.toggle("crowded", edges.length > 36);
  const ground = svg("rect", {
    class: "ground",
    x: 8,
    y: GROUND_Y,
    width: WIDTH - 16,
    height: 8,
    rx: 4,
  });
  redraw(picture, [...ghosts, ...shapes, ground, ...dots, ...stars, ...overlay]);
}

/** @param {Point} point */
function star({ x, y }) {
  return svg(
    "g",
    { class: "star", transform: `translate(${x} ${y})` },
    svg("circle", { r: 10 }),
    svg("path", { d: "M0-6.8 2-2.4 6.6-2 3.1 1.1 4.1 5.7 0 3.3-4.1 5.7-3.1 1.1-6.6-2-2-2.4z" }),
  );
}

/**
 * @param {SVGElement} shape
 * @param {Point} middle
 */
function drop(shape, middle) {
  shape.classList.add("fallen");
  animate(
    shape,
    [{ opacity: 1 }, { opacity: 0, transform: `translateY(${GROUND_Y - middle.y}px)` }],
    800,
  );
  return shape;
}
