/** Passing one child at a time, with no clock. */

import { count, list, number } from "../shared/words.js";
import { MOST_SEATS, dealt, drawRing, ring, teacher } from "./ring.js";

/** @import { Panel, Task } from "../shared/panel.js" */

/**
 * @param {Panel} panel
 * @returns {Task}
 */
export function passing(panel) {
  const schedule = () => panel.fields.integers("schedule");
  const request = () => ({ ...ring(panel.fields), schedule: schedule() });
  /** The child whose gift is on its way. @type {number[]} */
  let justGave = [];

  /**
   * @param {number[]} before the schedule that the choice was made after, which a click on an
   *   outdated picture must not mistake for the present one
   * @param {number} child
   */
  function give(before, child) {
    justGave = [child];
    panel.update({ schedule: [...before, child].join(" ") });
  }

  panel.on("undo", () => panel.update({ schedule: schedule().slice(0, -1).join(" ") }));
  panel.on("restart", () => panel.update({ schedule: "" }));
  panel.on("random", () =>
    panel.run(async (job) => {
      const made = schedule().length;
      const seed = Math.floor(Math.random() * 2 ** 32);
      const passes = await job.collect(
        "/candy/events",
        { ...request(), seed, limit: made + 1 },
        "pass",
      );
      const next = passes[made];
      if (next) give(schedule(), next.from);
      else panel.update();
    }),
  );

  return async (job) => {
    panel.command.show("/candy/state", request());
    const { fullest } = await dealt(panel, job);
    const { children, can_give, added, done } = await job.ask("/candy/state", request());
    const press = give.bind(null, schedule());
    const holdings = children.map(({ holds }) => holds);
    const notes = done ? [] : children.map(({ phase }) => phase);
    drawRing(panel, holdings, {
      fullest,
      notes,
      givers: can_give,
      press,
      passing: justGave.splice(0),
      duration: 400,
    });

    const passes = count(schedule().length, "pass", "passes");
    if (done) {
      panel.say(
        `All hold ${number(holdings[0] ?? 0)} after ${passes}`,
        `Every order ends the same way. ${teacher(added)}`,
      );
    } else {
      const invitation = children.length > MOST_SEATS ? "" : " Choose one.";
      const givers = `${can_give.length === 1 ? "Child" : "Children"} ${list(can_give)} can give.`;
      panel.say(`${passes} so far`, `${givers}${invitation} ${teacher(added)}`);
    }
  };
}
