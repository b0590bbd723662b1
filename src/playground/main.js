/** Shows the puzzle that the link names. Each puzzle's folder brings its panel to life. */

import { candy } from "./candy/index.js";
import { hackenbush } from "./hackenbush/index.js";
import { hanoi } from "./hanoi/index.js";
import { readLink } from "./shared/link.js";

const first = hanoi();
const panels = [first, hackenbush(), candy()];

function followLink() {
  const { puzzle, fields } = readLink(location.hash);
  const chosen = panels.find((panel) => panel.puzzle === puzzle) ?? first;
  for (const panel of panels) panel.close();
  chosen.open(fields);
}

addEventListener("hashchange", followLink);
followLink();
