/** Checking every schedule, under both protocols. */

import { find, html } from "../shared/dom.js";
import { count, number } from "../shared/words.js";
import { dealt, drawRing, ring } from "./ring.js";

/** @import { Answer } from "../shared/api.js" */
/** @import { Panel, Task } from "../shared/panel.js" */

/** The one that answers at once comes first. */
const PROTOCOLS = /** @type {const} */ (["give_first", "either"]);

/**
 * @param {Panel} panel
 * @returns {Task}
 */
export function checking(panel) {
  /** @param {string} protocol */
  const card = (protocol) => find(panel.form, `[data-protocol=${protocol}] div`, HTMLElement);

  return async (job) => {
    const requests = PROTOCOLS.map((protocol) => ({ ...ring(panel.fields), protocol }));
    panel.command.show("/candy/check", ...requests);
    for (const protocol of PROTOCOLS)
      card(protocol).replaceChildren(html("p", {}, "Not checked yet"));
    const { candies, fullest } = await dealt(panel, job);
    drawRing(panel, candies, { fullest });
    panel.say("Exploring every order of passes");
    for (const request of requests) {
      card(request.protocol).replaceChildren(...findings(await job.ask("/candy/check", request)));
    }
    panel.say(
      "Every order of passes explored",
      "The verdicts come from the graph of states, not from the theorem.",
    );
  };
}

/** @param {Answer<"/candy/check">} verdict */
function findings({ states, transitions, deadlock_free, converges, each }) {
  const failure = deadlock_free ? "✕ Never settles" : "✕ Deadlocks";
  return [
    html(
      "strong",
      { class: converges ? "good" : "bad" },
      converges ? `✓ Always settles at ${number(each ?? 0)}` : failure,
    ),
    html(
      "p",
      {},
      `${count(states, "state")}, ${count(transitions, "transition")}${deadlock_free ? ", no deadlock" : ""}`,
    ),
  ];
}
