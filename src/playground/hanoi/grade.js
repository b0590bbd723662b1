/** Grading a pasted transcript. */

import { find, html } from "../shared/dom.js";
import { plot } from "../shared/plot.js";
import { capital, count, number } from "../shared/words.js";
import { puzzle } from "./puzzle.js";

/** @import { Answer } from "../shared/api.js" */
/** @import { Panel, Task } from "../shared/panel.js" */
/** @import { Board } from "./board.js" */

const MOST_POINTS = 600;

const EXAMPLE = `Here is the solution for four disks:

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
14. Move disk 2 from C to B`;

/**
 * @param {Panel} panel
 * @param {Board} board
 * @returns {Task}
 */
export function grading(panel, board) {
  const excerpt = find(panel.form, ".excerpt", HTMLElement);
  const figure = find(panel.form, ".plot", HTMLElement);
  panel.on("example", () =>
    panel.update({
      disks: "4",
      pegs: "3",
      variant: "classic",
      start: "",
      goal: "",
      first_peg: "1",
      transcript: EXAMPLE,
    }),
  );

  return async (job) => {
    const moves = panel.fields.text("transcript");
    const firstPeg = panel.fields.text("first_peg") === "0" ? 0 : 1;
    const asked = { ...puzzle(panel.fields), first_peg: firstPeg, trace: true, moves };
    excerpt.hidden = figure.hidden = true;
    panel.command.show("/hanoi/verify", asked);
    const verdict = await job.ask("/hanoi/verify", asked);

    board.draw(verdict.state, { firstPeg });
    if (moves.trim() === "") panel.say("Paste a transcript", "The verdict appears as you type.");
    else panel.say(headline(verdict), explanation(verdict));
    if (verdict.fault?.line) quote(excerpt, moves, verdict.fault.line);
    if (verdict.distances && verdict.applied > 0) {
      plot(figure, "Moves to go", "step", [
        { name: "moves to go", points: sample(verdict.distances) },
      ]);
    }
  };
}

/** @param {Answer<"/hanoi/verify">} verdict */
function headline({ fault, solved, optimal, applied }) {
  if (fault)
    return `${fault.code === "unreadable" ? "Unreadable" : "Illegal"} at step ${number(fault.step)}`;
  if (!solved) return `Legal, but unfinished after ${count(applied, "move")}`;
  return `Solved in ${count(applied, "move")}${optimal ? ", the shortest way" : ""}`;
}

/** @param {Answer<"/hanoi/verify">} verdict */
function explanation({ fault, solved, optimal, shortest, remaining, first_detour }) {
  const sentences = [
    fault && `${capital(fault.detail)}.`,
    !solved && remaining && `From the board shown, ${count(remaining, "move")} to go.`,
    solved && !optimal && shortest && `It can be done in ${number(shortest)}.`,
    first_detour && `The first detour is step ${number(first_detour)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Shows the offending line between its neighbours.
 * @param {HTMLElement} figure
 * @param {string} transcript
 * @param {number} offending from 1
 */
function quote(figure, transcript, offending) {
  const first = Math.max(offending - 1, 1);
  const rows = transcript
    .split("\n", offending + 1)
    .slice(first - 1)
    .map((text, index) => {
      const atFault = first + index === offending;
      return html(
        atFault ? "mark" : "div",
        {},
        html("span", {}, atFault ? "✕" : ""),
        text.slice(0, 200),
      );
    });
  figure.hidden = false;
  figure.replaceChildren(html("figcaption", {}, `Line ${number(offending)}`), ...rows);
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
