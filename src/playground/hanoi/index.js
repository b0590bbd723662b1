/** Hanoi's panel: its three modes, and the buttons that set a puzzle. */

import { Panel } from "../shared/panel.js";
import { Board } from "./board.js";
import { grading } from "./grade.js";
import { playing } from "./play.js";
import { letter } from "./puzzle.js";
import { watching } from "./watch.js";

export function hanoi() {
  const panel = new Panel("hanoi", { disks: "7", pegs: "3", step: "42" });
  const board = new Board(panel.picture);
  panel.modes = {
    watch: watching(panel, board),
    play: playing(panel, board),
    grade: grading(panel, board),
  };

  const afresh = { start: "", goal: "", step: "", moves: "" };
  panel.on("legend", () => panel.update({ ...afresh, disks: "64", pegs: "3", variant: "classic" }));
  panel.on("random", () =>
    panel.run(async (job) => {
      const seed = Math.floor(Math.random() * 2 ** 32);
      const { start } = await job.ask("/hanoi/random", {
        disks: panel.fields.integer("disks") ?? 7,
        seed,
      });
      const pegs = [];
      for (const [peg, stack] of start.entries())
        for (const disk of stack) pegs[disk - 1] = letter(peg);
      panel.update({ ...afresh, start: pegs.join(" ") });
    }),
  );
  return panel;
}
