/**
 * Links: `#puzzle?field=value&…`, with the fields as a form encodes them.
 *
 * Users store these, so names and meanings must last. A link spells out every field that has a
 * value, which leaves the page free to change what it shows at first.
 */

/** Longer values stay out of the link, since browsers cap its length. */
export const LONGEST_VALUE = 200_000;

/** @param {string} hash */
export function readLink(hash) {
  const [, puzzle = "", query = ""] = /^#([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { puzzle, fields: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * @param {string} puzzle
 * @param {[string, string][]} fields
 */
export function writeLink(puzzle, fields) {
  const kept = fields.filter(([, value]) => value !== "" && value.length <= LONGEST_VALUE);
  const query = new URLSearchParams(kept).toString();
  return `#${puzzle}?${query.replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}
