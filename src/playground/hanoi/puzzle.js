/** Between the panel's fields and the API's names for things. */

import { Problem } from "../shared/api.js";

/** @import { Body } from "../shared/api.js" */
/** @import { Fields } from "../shared/fields.js" */

/** @param {number} index a peg, from 0 */
export function letter(index) {
  return String.fromCharCode("A".charCodeAt(0) + index);
}

/** @param {{ disk: number, from: number, to: number }} move with pegs from 1 */
export function describe({ disk, from, to }) {
  return `disk ${disk} from ${letter(from - 1)} to ${letter(to - 1)}`;
}

/** @param {Fields} fields */
export function puzzle(fields) {
  return {
    disks: fields.integer("disks"),
    pegs: fields.integer("pegs"),
    variant: fields.choice("variant", ["linear", "cyclic"]),
    start: state(fields, "start"),
    goal: state(fields, "goal"),
  };
}

/**
 * A peg, a peg for each disk, or any state of the API in JSON.
 * @param {Fields} fields
 * @param {string} name
 * @returns {Body<"/hanoi">["start"]}
 */
function state(fields, name) {
  const words = fields.words(name);
  if (!words[0]?.startsWith("[")) return words.length > 1 ? words : words[0];
  try {
    return /** @type {number[][]} */ (JSON.parse(fields.text(name)));
  } catch {
    throw new Problem({
      detail: "write stacks as JSON, bottom first: [[2,1],[],[3]]",
      pointer: `/${name}`,
    });
  }
}
