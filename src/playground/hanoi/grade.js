/** Grading a pasted transcript. */

import { call } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { plot } from "../shared/plot.js";
import { capital, count, number, sentences } from "../shared/words.js";
import { list } from "./listing.js";
import { complaint, distance, merit, puzzle, setting } from "./puzzle.js";

/** @import { Answer } from "../shared/api.js" */
/** @import { Values } from "../shared/fields.js" */
/** @import { Panel } from "../shared/panel.js" */
/** @import { Task } from "../shared/queue.js" */
/** @import { Board } from "./board.js" */

const MOST_POINTS = 600;

const EXAMPLE = {
  disks: "4",
  pegs: "3",
  variant: "classic",
  start: "",
  goal: "",
  first_peg: "",
  template: "",
  peg_names: "",
  transcript: `Here is the solution for four disks:

1. Move disk 1 from A to B
2. Move disk 2 from A to C
3. Move disk 1 from B to C
4. Move disk 3 from A to B
5. Move disk 1 from C to A
6. Move disk 2 from C to B
7. Move disk 1 from A to B
8. Move disk 4 from A to C
9. Move disk 1 from B to A
10. Move disk 2 from B to C
11. Move disk 1 from A to C
12. Move disk 3 from B to C
13. Move disk 1 from C to A
14. Move disk 2 from C to B`,
};

/**
 * @param {Panel} panel
 * @param {Board} board
 * @returns {Task}
 */
export function grading(panel, board) {
  const { fields } = panel;
  const listing = find(panel.form, ".listing", HTMLElement);
  const figure = find(panel.form, ".plot", HTMLElement);
  /** What the example replaced. @type {Values} */
  let own = {};
  panel.on("example", () => {
    if (![EXAMPLE.transcript, ""].includes(fields.text("transcript").trim())) {
      own = Object.fromEntries(Object.keys(EXAMPLE).map((name) => [name, fields.text(name)]));
      panel.offer("own", true);
    }
    panel.update(EXAMPLE);
  });
  panel.on("own", () => {
    panel.offer("own", false);
    panel.update(own);
  });

  return async (job) => {
    const moves = fields.text("transcript");
    const given = puzzle(fields);
    const asked = {
      ...given,
      template: fields.text("template").trim() ? fields.text("template") : undefined,
      peg_names: pegNames(fields.text("peg_names").trim()),
      strict: Boolean(fields.text("strict")) || undefined,
      trace: true,
      moves,
    };
    const request = call("/hanoi/verify", asked);
    const verdict = await job.ask(request);
    const { state, distances, applied, cost } = verdict;

    board.draw(state, await setting(job, given, state));
    listing.hidden = figure.hidden = true;
    if (moves.trim() === "") {
      panel.say("Paste a transcript", "The verdict appears as you type.", request);
      return;
    }
    list(listing, moves, verdict);
    if (distances && applied > 0) {
      const name = cost ? "cost to go" : "moves to go";
      plot(figure, capital(name), "step", [{ name, points: sample(distances) }]);
    }
    panel.say(headline(verdict), explanation(verdict, given), request);
  };
}

/** @param {string} text between commas, or between spaces if it has none */
function pegNames(text) {
  return text === "" ? undefined : text.split(/[,;]/.test(text) ? /\s*[,;]\s*/ : /\s+/);
}

/** @param {Answer<"/hanoi/verify">} verdict */
function headline({ fault, solved, optimal, proven_optimal, applied, cost }) {
  if (fault)
    return `${fault.code === "unreadable" ? "Unreadable" : "Illegal"} at step ${number(fault.step)}`;
  if (!solved) return `Legal, but unfinished after ${count(applied, "move")}`;
  return `Solved in ${count(applied, "move")}${optimal && proven_optimal ? `, the ${cost ? "cheapest" : "shortest"} way` : ""}`;
}

/**
 * @param {Answer<"/hanoi/verify">} verdict
 * @param {{ first_peg?: number }} puzzle
 */
function explanation(verdict, puzzle) {
  const { fault, solved, optimal, proven_optimal, remaining, first_detour, cost } = verdict;
  return sentences(
    complaint(verdict, puzzle),
    fault?.cause &&
      (fault.code === "no_such_peg"
        ? "Check First peg."
        : "See “If the moves are worded another way”."),
    !solved && remaining && `From the board shown, ${distance(remaining, Boolean(cost))} to go.`,
    solved && cost && `It costs ${number(cost)}.`,
    solved && !(optimal && proven_optimal) && merit(verdict),
    first_detour !== null && `The first detour is step ${number(first_detour)}.`,
  );
}

/**
 * Evenly spaced distances, and the last.
 * @param {string[]} distances
 * @returns {[number, bigint][]}
 */
function sample(distances) {
  const stride = Math.ceil(distances.length / MOST_POINTS);
  return distances.flatMap((distance, step) =>
    step % stride === 0 || step === distances.length - 1 ? [[step, BigInt(distance)]] : [],
  );
}
