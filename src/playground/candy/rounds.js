/** The rounds, with the maximum and minimum closing in. */

import { Problem } from "../shared/api.js";
import { find } from "../shared/dom.js";
import { integer } from "../shared/fields.js";
import { Player } from "../shared/player.js";
import { plot } from "../shared/plot.js";
import { count, number } from "../shared/words.js";
import { dealt, drawRing, ring, teacher } from "./ring.js";

/** @import { Line } from "../shared/api.js" */
/** @import { Job } from "../shared/job.js" */
/** @import { Panel, Task } from "../shared/panel.js" */
/** @import { Frame, Reel } from "../shared/player.js" */

const MOST_POINTS = 300;

/**
 * @param {Panel} panel
 * @returns {Task}
 */
export function rounds(panel) {
  const player = new Player(panel, "round");
  const figure = find(panel.form, ".plot", HTMLElement);

  /**
   * @param {Job} job
   * @param {number} last
   */
  async function plotSpread(job, last) {
    const every = Math.ceil(last / MOST_POINTS) || 1;
    const asked = { ...ring(panel.fields), every, with_states: false };
    const samples = await job.collect("/candy/rounds", asked, "round", last / every);
    return plot(figure, "Closing in", "round", [
      { name: "most", points: samples.map(({ round, max }) => [round, BigInt(max)]) },
      { name: "least", points: samples.map(({ round, min }) => [round, BigInt(min)]) },
    ]);
  }

  /**
   * @param {Job} job
   * @returns {Promise<Reel>}
   */
  async function history(job) {
    const asked = ring(panel.fields);
    panel.command.show("/candy", asked);
    const { candies: start, fullest } = await dealt(panel, job);
    drawRing(panel, start, { fullest });
    const outcome = await job.ask("/candy", asked);
    const moveCursor = await plotSpread(job, outcome.rounds);

    /**
     * @param {Extract<Line<"/candy/rounds">, { type: "round" }>} line
     * @returns {Frame}
     */
    const frame = ({ round, candies, min, max, added }) => ({
      position: BigInt(round),
      draw(duration) {
        drawRing(panel, candies ?? [], { fullest, duration, passing: [...start.keys()] });
        moveCursor(round);
        panel.command.show("/candy/rounds", { ...asked, offset: round, limit: 1 });
        if (round === outcome.rounds) {
          panel.say(
            `All hold ${number(outcome.each)} after ${count(round, "round")}`,
            teacher(added),
          );
        } else {
          const spread = `Counts run from ${number(min)} to ${number(max)}, and will end at ${number(outcome.each)}.`;
          panel.say(
            `Round ${number(round)} of ${number(outcome.rounds)}`,
            `${spread} ${teacher(added)}`,
          );
        }
      },
    });

    return {
      length: BigInt(outcome.rounds),
      frameSize: outcome.children,
      async at(job, position) {
        const [line] = await job.collect(
          "/candy/rounds",
          { ...asked, offset: integer(position), limit: 1 },
          "round",
        );
        if (line) return frame(line);
        throw new Problem({
          detail: `the last round is ${number(outcome.rounds)}`,
          pointer: "/round",
        });
      },
      async after(job, position, limit) {
        const lines = await job.collect(
          "/candy/rounds",
          { ...asked, offset: Number(position) + 1, limit },
          "round",
        );
        return lines.map(frame);
      },
    };
  }

  return (job) => player.load(job, history(job));
}
