/** Watching the shortest solution. */

import { Player } from "../shared/player.js";
import { capital, count, number } from "../shared/words.js";
import { describe, puzzle } from "./puzzle.js";

/** @import { Job } from "../shared/job.js" */
/** @import { Panel, Task } from "../shared/panel.js" */
/** @import { Frame, Reel } from "../shared/player.js" */
/** @import { Board } from "./board.js" */

/**
 * @param {Panel} panel
 * @param {Board} board
 * @returns {Task}
 */
export function watching(panel, board) {
  const player = new Player(panel, "step");

  /**
   * @param {Job} job
   * @returns {Promise<Reel>}
   */
  async function solution(job) {
    const asked = puzzle(panel.fields);
    panel.command.show("/hanoi", asked);
    const { disks, length, proven_optimal } = await job.ask("/hanoi", asked);
    const claim = proven_optimal ? "No solution is shorter." : "No shorter solution is known.";

    /**
     * @param {string} step
     * @param {number[][]} stacks
     * @param {string} detail
     * @returns {Frame}
     */
    const frame = (step, stacks, detail) => ({
      position: BigInt(step),
      draw(duration) {
        board.draw(stacks, { duration });
        if (step === length) panel.say(`Solved in ${count(length, "move")}`, claim);
        else panel.say(`Step ${number(step)} of ${number(length)}`, `${detail} ${claim}`);
        panel.command.show("/hanoi/state", { ...asked, step });
      },
    });

    return {
      length: BigInt(length),
      frameSize: disks,
      async at(job, position) {
        const { step, state, next } = await job.ask("/hanoi/state", { ...asked, step: position });
        return frame(step, state, next ? `Next, ${describe(next)}.` : "");
      },
      async after(job, position, limit) {
        const page = { ...asked, offset: String(position), limit, with_states: true };
        const moves = await job.collect("/hanoi/moves", page, "move");
        return moves.map((move) =>
          frame(move.step, move.state ?? [], `${capital(describe(move))}.`),
        );
      },
    };
  }

  return (job) => player.load(job, solution(job));
}
