/** Geometry: where the joints go, and the curve of each edge. */

import { GROUND } from "./notation.js";

/** @import { Edge, Point } from "./notation.js" */
/** @typedef {{ path: string, middle: Point }} Curve */

export const WIDTH = 640;
export const HEIGHT = 360;
export const GROUND_Y = 330;
const HEADROOM = 74;

/**
 * The joints where they were drawn, or, if any was not, a tree grown breadth first from the
 * ground with each joint over the middle of its leaves.
 * @param {Edge[]} edges
 * @param {Map<string, Point>} drawn
 * @returns {Map<string, Point>}
 */
export function placeJoints(edges, drawn) {
  const names = new Set(edges.flatMap(({ from, to }) => [from, to]));
  names.delete(GROUND);
  if ([...names].every((name) => drawn.has(name)))
    return new Map([...drawn].filter(([name]) => names.has(name)));

  /** @typedef {{ name: string, depth: number, leaves: number, left: number, branches: Branch[] }} Branch */
  /** @type {Branch} */
  const root = { name: GROUND, depth: 0, leaves: 0, left: 0, branches: [] };
  const tree = [root];
  for (const parent of tree) {
    for (const { from, to } of edges) {
      const name = from === parent.name ? to : to === parent.name ? from : GROUND;
      if (!names.delete(name)) continue;
      const branch = { name, depth: parent.depth + 1, leaves: 0, left: 0, branches: [] };
      parent.branches.push(branch);
      tree.push(branch);
    }
  }
  for (const branch of tree.toReversed()) {
    branch.leaves = branch.branches.reduce((sum, { leaves }) => sum + leaves, 0) || 1;
  }
  for (const parent of tree) {
    parent.branches.reduce((left, branch) => (branch.left = left) + branch.leaves, parent.left);
  }
  const rise = Math.min(130, (GROUND_Y - HEADROOM) / (tree.at(-1)?.depth ?? 1));
  const pitch = Math.min(130, 2 * rise + 20, (WIDTH - 60) / root.leaves);
  return new Map(
    tree.slice(1).map(({ name, depth, leaves, left }) => [
      name,
      {
        x: WIDTH / 2 + (left + leaves / 2 - root.leaves / 2) * pitch,
        y: GROUND_Y - depth * rise,
      },
    ]),
  );
}

/**
 * A curve for each edge. Edges with the same ends fan out: as legs, as petals or as bows.
 * @param {Edge[]} edges
 * @param {Map<string, Point>} joints
 * @returns {Curve[]}
 */
export function curves(edges, joints) {
  const ends = edges.map(({ from, to }) => [from, to].sort());
  const keys = ends.map((pair) => pair.join(" "));
  return ends.map(([first = GROUND, second = GROUND], edge) => {
    const twins = keys.filter((key) => key === keys[edge]).length;
    const rank = keys.slice(0, edge).filter((key) => key === keys[edge]).length;
    const offset = rank - (twins - 1) / 2;
    const [a, b] = [joints.get(first), joints.get(second)];
    const top = a ?? b;
    if (!top) return petal({ x: 44 + rank * 44, y: GROUND_Y }, 0, 1);
    if (first === second) return petal(top, offset, twins);
    const foot = { x: top.x + offset * Math.min(64, 200 / twins), y: GROUND_Y };
    const [start, end] = a && b ? [a, b] : [foot, top];
    const blocked = [...joints.values()].some((joint) => liesBetween(joint, start, end));
    const apart = a && b ? offset : 0;
    return bow(start, end, (blocked ? rank + 1 : apart) * Math.min(56, 200 / twins));
  });
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @param {Point} point
 * @param {Point} a
 * @param {Point} b
 */
function liesBetween(point, a, b) {
  return point !== a && point !== b && distance(a, point) + distance(point, b) < distance(a, b) + 1;
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} bend how far to the side the curve is pulled
 * @returns {Curve}
 */
function bow(a, b, bend) {
  const scale = bend / (distance(a, b) || 1);
  /** @param {number} share */
  const aside = (share) => ({
    x: (a.x + b.x) / 2 + (b.y - a.y) * scale * share,
    y: (a.y + b.y) / 2 - (b.x - a.x) * scale * share,
  });
  return { path: `M${at(a)}Q${at(aside(1))} ${at(b)}`, middle: aside(0.5) };
}

/**
 * @param {Point} joint
 * @param {number} offset from the upright, in petals
 * @param {number} petals
 * @returns {Curve}
 */
function petal(joint, offset, petals) {
  const apart = Math.min(1.3, 5.4 / petals);
  const spread = petals === 1 ? 0.8 : 0.52 * apart;
  const length = 52;
  /**
   * @param {number} turn
   * @param {number} reach
   */
  const out = (turn, reach) => ({
    x: joint.x + reach * Math.sin(offset * apart + turn),
    y: joint.y - reach * Math.cos(offset * apart + turn),
  });
  // A cubic loop reaches three quarters of the way to its handles.
  const handle = length / 0.75 / Math.cos(spread);
  return {
    path: `M${at(joint)}C${at(out(-spread, handle))} ${at(out(spread, handle))} ${at(joint)}`,
    middle: out(0, length),
  };
}

/** @param {Point} point */
function at({ x, y }) {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}
