/** Drawing edges, by pointer or by keyboard. Each stroke rewrites the position's text. */

import { asButton, set, svg } from "../shared/dom.js";
import { GROUND_Y, WIDTH, distance } from "./layout.js";
import { GROUND, colourOf, writeEdges, writeLayout } from "./notation.js";
import { showPosition, sketch } from "./position.js";

/** @import { Panel, Task } from "../shared/panel.js" */
/** @import { Edge, Point } from "./notation.js" */

/** How near a pointer must come to a joint. */
const REACH = 18;

/**
 * @param {Panel} panel
 * @returns {Task}
 */
export function drawing(panel) {
  const { picture, fields } = panel;
  /** The joint that the next edge starts from. */
  let anchor = GROUND;
  /** Where a drag began. @type {{ joint: string, point: Point } | undefined} */
  let grip;
  const band = svg("path", { class: "band" });

  /** @param {string} joint */
  function choose(joint) {
    anchor = joint;
    for (const handle of picture.querySelectorAll(".handle")) {
      set(handle, { "aria-pressed": String(handle.getAttribute("data-key") === `joint ${joint}`) });
    }
  }

  /** @param {string | Point} end a joint, or the place for a new one */
  function addEdge(end) {
    const { edges, joints } = sketch(fields);
    let unused = 1;
    while (joints.has(String(unused))) unused += 1;
    const to = typeof end === "string" ? end : String(unused);
    if (typeof end !== "string") joints.set(to, end);
    const added = { from: anchor, to, colour: colourOf(fields.text("pen")) };
    anchor = to;
    rewrite([...edges, added], joints);
  }

  /**
   * @param {Edge[]} edges
   * @param {Map<string, Point>} joints
   */
  function rewrite(edges, joints) {
    // A stray click must not wipe out text that has no picture, such as one with a typing error.
    if (sketch(fields).edges.length === 0 && fields.words("position").length > 0) return;
    panel.update({ position: writeEdges(edges), layout: writeLayout(joints) });
  }

  /** Adds an edge upwards from the anchor, to the nearest clear place. */
  function grow() {
    const { joints } = sketch(fields);
    const { x, y } = joints.get(anchor) ?? { x: WIDTH / 2, y: GROUND_Y };
    const places = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5].map((side) =>
      within({ x: x + 56 * side, y: y - 56 }),
    );
    const clear = places.find((place) =>
      [...joints.values()].every((joint) => distance(joint, place) > 2 * REACH),
    );
    addEdge(clear ?? within({ x: x + REACH, y: y - REACH }));
  }

  /** @param {PointerEvent} event */
  function locate({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    const near = [...sketch(fields).joints].find(([, joint]) => distance(joint, point) < REACH);
    return { point, joint: near?.[0] ?? (point.y > GROUND_Y - REACH / 2 ? GROUND : undefined) };
  }

  picture.addEventListener("pointerdown", (event) => {
    const { point, joint } = locate(event);
    grip = fields.text("mode") === "draw" && joint !== undefined ? { joint, point } : undefined;
  });
  picture.addEventListener("pointermove", (event) => {
    if (!grip || event.buttons === 0) return;
    const { point } = locate(event);
    set(band, { d: `M${grip.point.x} ${grip.point.y}L${point.x} ${point.y}` });
  });
  picture.addEventListener("pointerup", (event) => {
    if (fields.text("mode") !== "draw" || event.button !== 0) return;
    const { point, joint } = locate(event);
    const from = grip?.joint;
    grip = undefined;
    band.removeAttribute("d");
    if (from !== undefined) choose(from);
    if (joint === undefined) addEdge(within(point));
    else if (from !== undefined && from !== joint) addEdge(joint);
  });

  function handles() {
    const { joints } = sketch(fields);
    if (!joints.has(anchor)) anchor = GROUND;
    const ground = svg("rect", { x: 4, y: GROUND_Y - 5, width: WIDTH - 8, height: 18, rx: 9 });
    /** @type {[string, SVGElement][]} */
    const shapes = [...joints].map(([name, { x, y }]) => [
      name,
      svg("circle", { cx: x, cy: y, r: 11 }),
    ]);
    shapes.unshift([GROUND, ground]);
    return shapes.map(([name, shape]) => {
      asButton(shape, name === GROUND ? "The ground" : `Joint ${name}`, (event) => {
        if (event instanceof KeyboardEvent) (event.shiftKey ? addEdge : choose)(name);
      });
      return set(shape, {
        class: "handle",
        "data-key": `joint ${name}`,
        "aria-pressed": String(name === anchor),
      });
    });
  }

  panel.on("grow", grow);
  panel.on("loop", () => addEdge(anchor));
  panel.on("erase", () => {
    const { edges, joints } = sketch(fields);
    rewrite(edges.slice(0, -1), joints);
  });
  panel.on("clear", () => panel.update({ position: "", layout: "" }));
  return async (job) => {
    await showPosition(panel, job, () => ({ overlay: [band, ...handles()] }));
  };
}

/**
 * The nearest point that lies well inside the sky.
 * @param {Point} point
 */
function within({ x, y }) {
  return {
    x: Math.min(Math.max(x, REACH), WIDTH - REACH),
    y: Math.min(Math.max(y, REACH), GROUND_Y - REACH),
  };
}
