/** Playing against the engine, or against oneself. */

import { request, showPosition } from "./position.js";

/** @import { Answer } from "../shared/api.js" */
/** @import { Job } from "../shared/job.js" */
/** @import { Panel, Task } from "../shared/panel.js" */
/** @import { Move } from "./report.js" */

/** Milliseconds in which the player sees their own move before the engine replies. */
const COURTESY = 900;

/**
 * @param {Panel} panel
 * @returns {Task}
 */
export function playing(panel) {
  const played = () => panel.fields.integers("played");
  const engine = () => panel.fields.text("engine");

  /**
   * @param {Job} job
   * @param {Move[]} recent the moves since the player last chose
   */
  async function show(job, recent = []) {
    const last = recent.at(-1);
    const falling = last ? [last.edge, ...last.fallen] : [];
    const { over, to_move } = await showPosition(
      panel,
      job,
      (answer) => ({
        falling: falling.splice(0),
        cut: answer.to_move === engine() ? undefined : cutter(answer),
      }),
      recent,
      engine(),
    );
    if (over || to_move !== engine()) return;
    await job.sleep(COURTESY);
    const [reply] = await job.collect(
      "/hackenbush/moves",
      { ...request(panel.fields), limit: 1 },
      "move",
    );
    if (reply) await make(job, [...recent, reply]);
  }

  /**
   * Plays the last of `recent`.
   * @param {Job} job
   * @param {Move[]} recent
   */
  function make(job, recent) {
    panel.record({ played: [...played(), recent.at(-1)?.edge].join(" ") });
    return show(job, recent);
  }

  /** @param {Answer<"/hackenbush/options">} answer */
  function cutter({ options, to_move }) {
    const shownFor = JSON.stringify(request(panel.fields));
    return (/** @type {number} */ edge) => {
      const option = options.find((option) => option.edge === edge);
      // A second click can land on a picture that the first has already outdated.
      if (!option || shownFor !== JSON.stringify(request(panel.fields))) return;
      panel.run((job) => make(job, [{ ...option, player: to_move }]));
    };
  }

  panel.on("restart", () => panel.update({ played: "" }));
  panel.on("undo", () => {
    const kept = played().slice(0, -1);
    const firstToMove = kept.length % 2 === 0;
    const enginesTurn =
      engine() !== "nobody" && firstToMove === (engine() === panel.fields.text("first"));
    panel.update({ played: kept.slice(0, enginesTurn ? -1 : undefined).join(" ") });
  });
  return show;
}
