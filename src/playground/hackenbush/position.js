/** Shows the position that the fields describe: its picture, who wins it, and its value. */

import { Problem } from "../shared/api.js";
import { svg } from "../shared/dom.js";
import { HEIGHT, WIDTH, placeJoints } from "./layout.js";
import { position, readEdges, readLayout } from "./notation.js";
import { report } from "./report.js";
import { drawScene } from "./scene.js";

/** @import { Answer } from "../shared/api.js" */
/** @import { Fields } from "../shared/fields.js" */
/** @import { Job } from "../shared/job.js" */
/** @import { Panel } from "../shared/panel.js" */
/** @import { Move } from "./report.js" */
/** @import { Extras, Sketch } from "./scene.js" */

const MOST_EDGES = 500;
/** Milliseconds that the verdict may take before the picture is drawn without it. */
const HEAD_START = 150;

/** @param {Fields} fields */
export function request(fields) {
  const played = fields.integers("played");
  return {
    ...position(fields.text("position")),
    rules: fields.choice("rules", ["uproot"]),
    play: fields.choice("play", ["misere"]),
    first: fields.choice("first", ["right"]),
    played: played.length > 0 ? played : undefined,
  };
}

/**
 * @param {Fields} fields
 * @returns {Sketch}
 */
export function sketch(fields) {
  const read = readEdges(fields.text("position"));
  const edges = read.length > MOST_EDGES ? [] : read;
  return { edges, joints: placeJoints(edges, readLayout(fields.text("layout"))) };
}

/**
 * Asks for ever costlier things: what stands, who wins, and the value. If all come quickly they
 * are shown together; if not, a hard position can still be seen and played meanwhile.
 * @param {Panel} panel
 * @param {Job} job
 * @param {(answer: Answer<"/hackenbush/options">) => Extras} extras
 * @param {Move[]} recent the moves just made
 * @param {string} [engine] the player whose turn is not worth a value
 */
export async function showPosition(panel, job, extras, recent = [], engine) {
  const asked = request(panel.fields);
  const drawing = sketch(panel.fields);
  panel.command.show("/hackenbush/options", asked);

  let known = await job.ask("/hackenbush/options", { ...asked, evaluate: false });
  let overdue = false;
  const show = () => {
    overdue = true;
    const drawable = known.standing.every((edge) => edge < drawing.edges.length);
    drawScene(panel.picture, drawing, known, drawable ? extras(known) : { overlay: [apology()] });
    report(panel, known, recent);
  };
  const timer = setTimeout(() => job.cancelled || show(), HEAD_START);
  try {
    known = await job.ask("/hackenbush/options", { ...asked, value: false });
    if (overdue) show();
    if (known.play === "normal" && (known.over || known.to_move !== engine)) {
      known.value = (await job.ask("/hackenbush", asked).catch(excuseBudget))?.value ?? null;
    }
  } finally {
    clearTimeout(timer);
  }
  show();
  return known;
}

/** @param {unknown} error */
function excuseBudget(error) {
  if (error instanceof Problem && error.code === "budget_exceeded") return undefined;
  throw error;
}

function apology() {
  const text = `Pictures stop at ${MOST_EDGES} edges, written like 0-1B`;
  return svg("text", { class: "apology", x: WIDTH / 2, y: HEIGHT / 2 }, text);
}
