/** Puts the server's answer into words. */

import { find, html } from "../shared/dom.js";
import { capital, count, number } from "../shared/words.js";

/** @import { Answer } from "../shared/api.js" */
/** @import { Panel } from "../shared/panel.js" */
/** @typedef {{ player: string, edge: number, action: string, fallen: number[] }} Move */

const LONGEST_VALUE = 36;

const OUTCOMES = {
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  N: "Whoever moves next wins",
  P: "Whoever moves next loses",
};

/**
 * @param {Panel} panel
 * @param {Answer<"/hackenbush/options">} answer
 * @param {Move[]} recent the moves just made
 */
export function report(panel, answer, recent) {
  const { outcome, over, winner, to_move, options } = answer;
  const mover = capital(to_move);
  const story = recent.map(tell);
  if (!outcome || !winner) {
    panel.say(`${mover} to move`, story.join(" "));
  } else if (over) {
    panel.say(`${capital(winner)} has won`, [...story, `${mover} has no move.`].join(" "));
  } else {
    const winning = options.filter((option) => option.winner === to_move).length;
    const prospects = winning === 0 ? "no winning move" : count(winning, "winning move");
    panel.say(
      OUTCOMES[outcome],
      [...story, `${mover} is to move, and has ${prospects}.`].join(" "),
    );
  }
  const rows = facts(answer).map(([term, value]) =>
    html("div", {}, html("dt", {}, term), html("dd", {}, folded(value))),
  );
  find(panel.form, ".facts", HTMLElement).replaceChildren(...rows);
}

/**
 * A long value shows its start until it is opened.
 * @param {string} value
 */
function folded(value) {
  if (value.length <= LONGEST_VALUE) return value;
  return html("details", {}, html("summary", {}, `${value.slice(0, LONGEST_VALUE - 12)}…`), value);
}

/** @param {Move} move */
function tell({ player, edge, action, fallen }) {
  const consequence = fallen.length > 0 ? `, and ${fallen.length} more fell` : "";
  return `${capital(player)} ${action === "cut" ? "cut" : "uprooted"} edge ${edge}${consequence}.`;
}

/**
 * @param {Answer<"/hackenbush/options">} answer
 * @returns {[term: string, value: string][]}
 */
function facts({ value, strides }) {
  if (strides) {
    return [
      ["Left’s stride", number(strides.left)],
      ["Right’s stride", number(strides.right)],
      ["Difference", number(strides.difference)],
    ];
  }
  if (!value) return [];
  const text = value.text ?? "too long to write out";
  /** @type {[string, string | null | undefined][]} */
  const rows = [
    ["Value", text],
    ["Mean", value.mean],
    ["Temperature", value.temperature],
    ["Atomic weight", value.atomic_weight],
  ];
  return rows
    .slice(0, value.is_number ? 1 : undefined)
    .flatMap(([term, fact]) => (fact ? [[term, fact]] : []));
}
