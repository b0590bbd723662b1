/** The ring: the request that describes it, and its picture. */

import { animate, asButton, decoration, redraw, set, svg } from "../shared/dom.js";
import { count, number } from "../shared/words.js";

/** @import { Fields } from "../shared/fields.js" */
/** @import { Job } from "../shared/job.js" */
/** @import { Panel } from "../shared/panel.js" */

const HALF = 200;
const ORBIT = 138;
/** A larger ring is drawn as bars, which cannot be pressed. */
export const MOST_SEATS = 20;
const MOST_NOTES = 10;
const MOST_BARS = 720;

/**
 * @typedef {object} Extras
 * @property {number} fullest the count that fills a seat
 * @property {string[]} [notes] a word for each child
 * @property {number[]} [givers] the children whose seats can be pressed
 * @property {(child: number) => void} [press]
 * @property {number[]} [passing] the children whose gifts are seen to travel
 * @property {number} [duration] of that journey, in milliseconds
 */

/** @param {Fields} fields */
export function ring(fields) {
  return {
    candies: fields.text("candies"),
    direction: fields.choice("direction", ["right"]),
    rounding: fields.choice("rounding", ["down"]),
    odd: fields.choice("odd", ["round"]),
  };
}

/**
 * Round 0, as the server reads the fields.
 * @param {Panel} panel
 * @param {Job} job
 */
export async function dealt(panel, job) {
  const [first] = await job.collect("/candy/rounds", { ...ring(panel.fields), limit: 1 }, "round");
  return { candies: first?.candies ?? [], fullest: first?.max ?? 0 };
}

/**
 * Child 0 sits at the top, and the numbers run anticlockwise: the children face the middle, so
 * each has the one before on their left.
 * @param {Panel} panel
 * @param {number[]} candies
 * @param {Extras} extras
 */
export function drawRing({ picture, fields }, candies, extras) {
  const children = candies.length;
  const turn = fields.text("direction") === "right" ? 1 : -1;
  set(picture, { viewBox: `${-HALF} ${-HALF} ${2 * HALF} ${2 * HALF}` });
  if (children > MOST_SEATS) {
    redraw(picture, [
      bars(candies, extras.fullest),
      svg("text", { class: "middle" }, count(children, "child", "children")),
    ]);
    return;
  }
  /** @param {number} place */
  const rotation = (place) => `rotate(${(-360 * place) / children}deg)`;
  const arrows = candies.map((_, child) =>
    svg("path", {
      class: "arrow",
      d: `M${3 * turn} -5l${-6 * turn} 5l${6 * turn} 5`,
      transform: `rotate(${(-360 * (child + 0.5)) / children}) translate(0 ${-ORBIT})`,
    }),
  );
  const gifts = (extras.passing ?? []).map((child) => {
    const gift = svg("circle", { class: "gift", cy: -ORBIT, r: 6 });
    const journey = [child, child + turn].map((place) => ({
      transform: rotation(place),
      opacity: 1,
    }));
    animate(gift, journey, extras.duration ?? 0);
    return gift;
  });
  const seats = candies.map((holds, child) => seat(child, children, holds, extras));
  redraw(picture, [svg("circle", { class: "orbit", r: ORBIT }), ...arrows, ...gifts, ...seats]);
}

/**
 * @param {number} child
 * @param {number} children
 * @param {number} holds
 * @param {Extras} extras
 */
function seat(child, children, holds, { fullest, notes, givers, press }) {
  const radius = Math.min(34, (0.72 * Math.PI * ORBIT) / children);
  const shown =
    holds < 100_000 ? String(holds) : holds.toLocaleString("en", { notation: "compact" });
  const note = notes?.[child];
  const label = `Child ${child} holds ${number(holds)}${note ? `, ${note}` : ""}`;
  const [x, y] = polar(child / children, ORBIT);
  const [outX, outY] = polar(child / children, radius + 13);
  const plate = svg(
    "circle",
    { class: "plate", r: radius, role: "img", "aria-label": label, "data-key": child },
    svg("title", {}, label),
  );
  if (press && givers?.includes(child)) asButton(plate, `${label}: pass`, () => press(child));
  const parts = [
    svg("circle", {
      class: "share",
      r: (radius - 2) * Math.sqrt(Math.min(holds / (fullest || 1), 1)),
    }),
    svg(
      "text",
      { class: "holds", "font-size": radius * Math.min(0.62, 2.6 / shown.length) },
      shown,
    ),
    svg("text", { class: "name", x: outX, y: outY }, String(child)),
  ];
  if (note && children <= MOST_NOTES) {
    const [inX, inY] = polar(child / children, -radius - 12);
    // Words are wide, so those beside a seat stand further off than those above or below one.
    parts.push(svg("text", { class: "note", x: 1.45 * inX, y: inY }, note));
  }
  return svg("g", { class: "seat", transform: `translate(${x} ${y})` }, plate, decoration(parts));
}

/**
 * @param {number[]} candies
 * @param {number} fullest
 */
function bars(candies, fullest) {
  const inner = 84;
  const shown = Math.min(candies.length, MOST_BARS);
  const strokes = Array.from({ length: shown }, (_, bar) => {
    const holds = candies[Math.floor((bar * candies.length) / shown)] ?? 0;
    const outer = inner + 2 + ((HALF - inner - 10) * holds) / (fullest || 1);
    return `M${polar(bar / shown, inner).join(" ")}L${polar(bar / shown, outer).join(" ")}`;
  });
  return svg("path", {
    class: "bars",
    d: strokes.join(""),
    "stroke-width": Math.max((4.6 * inner) / shown, 1),
  });
}

/**
 * @param {number} turns anticlockwise from the top
 * @param {number} radius
 * @returns {[number, number]}
 */
function polar(turns, radius) {
  return [-radius * Math.sin(2 * Math.PI * turns), -radius * Math.cos(2 * Math.PI * turns)];
}

/** @param {number} added the teacher's net gift */
export function teacher(added) {
  if (added === 0) return "";
  return `The teacher has ${added > 0 ? "given" : "taken"} ${number(Math.abs(added))}.`;
}
