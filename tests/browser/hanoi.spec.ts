import { expect, test } from "./playground.js";

test("the solution plays, pauses and speeds to its end", async ({ app }) => {
  await app.open("#hanoi?disks=8");
  await app.button("Play").click();
  await expect(app.headline).toHaveText(/^Step [2-9] of 255$/);
  await app.button("Pause").click();
  const paused = await app.headline.innerText();
  await app.page.waitForTimeout(800);
  await expect(app.headline).toHaveText(paused);

  await app.field("Speed").selectOption("5,000 a second");
  await app.button("Play").click();
  await expect(app.headline).toHaveText("Solved in 255 moves");
  await expect(app.picture("Peg C: disks 8, 7, 6, 5, 4, 3, 2, 1")).toBeVisible();
  await expect(app.button("Play")).toBeVisible();
});

test("disks, pegs and variant change the puzzle", async ({ app }) => {
  await app.open();
  await app.field("Disks").fill("4");
  await expect(app.headline).toHaveText("Step 0 of 15");
  await app.field("Moves allowed").selectOption("linear");
  await expect(app.headline).toHaveText("Step 0 of 80");
  await app.field("Moves allowed").selectOption("classic");
  await app.field("Pegs").fill("4");
  await expect(app.headline).toHaveText("Step 0 of 9");
  await expect(app.picture("Peg D: empty")).toBeVisible();
});

test("a random start is written into the field and the link", async ({ app }) => {
  await app.open("#hanoi?disks=12");
  await app.button("Random start").click();
  await expect(app.field("Start")).toHaveValue(/^[ABC]( [ABC]){11}$/);
  const start = await app.field("Start").inputValue();
  await app.expectInLink("start", start);
  await expect(app.picture(new RegExp(`^Peg ${start.at(-1)}: disks? 12`))).toBeVisible();
});

test("any step of 64 disks can be reached exactly", async ({ app }) => {
  await app.open();
  await app.button("64 disks").click();
  await expect(app.headline).toHaveText("Step 0 of 18,446,744,073,709,551,615");
  await app.field("Scrub").fill("500");
  await expect(app.detail).toContainText("Next, disk 64 from A to C.");
  await app.button("One forward").click();
  await expect(app.field("Step")).toHaveValue("9223372036854775808");
  await expect(app.picture("Peg C: disk 64")).toBeVisible();
  await app.field("Step").fill("18,446,744,073,709,551,614");
  await expect(app.picture("Peg A: disk 1").or(app.picture("Peg B: disk 1"))).toBeVisible();
  await app.button("One back").click();
  await app.expectInLink("step", "18446744073709551613");
});

test("a game by hand counts down, refuses a wrong move and gives a hint", async ({ app }) => {
  const move = async (from: string, to: string) => {
    await app.button(new RegExp(`^Peg ${from}`)).click();
    await app.button(new RegExp(`^Peg ${to}`)).click();
  };
  await app.open("#hanoi?disks=2");
  await app.choose("Play");
  await expect(app.headline).toHaveText("3 moves to go");
  await move("A", "B");
  await expect(app.headline).toHaveText("2 moves to go");
  await move("A", "B");
  await expect(app.detail).toContainText("Disk 2 cannot go on disk 1");
  await app.expectInLink("moves", "AB");

  await app.button("Hint").click();
  await expect(app.detail).toHaveText("Move disk 2 from A to C.");
  await app.button(/^Peg C/).click();
  await expect(app.headline).toHaveText("1 move to go");
  await move("B", "C");
  await expect(app.headline).toHaveText("Solved in 3 moves");
  await app.button("Undo").click();
  await expect(app.headline).toHaveText("1 move to go");
});

test("a transcript gets its verdict, offending line, board and plot", async ({ app }) => {
  await app.open("#hanoi?mode=grade&disks=3");
  await app.field("Transcript").fill("Sure!\r\nA -> B\r\nA -> C\r\nC -> B\r\nB -> A");
  await expect(app.headline).toHaveText("Illegal at step 3");
  await expect(app.detail).toContainText("The first detour is step 1.");
  await expect(app.panel.locator("mark")).toContainText("C -> B");
  await expect(app.picture("Peg C: disk 2")).toBeVisible();
  await expect(app.picture("moves to go from 7 to 7")).toBeVisible();

  await app.button("Try an example").click();
  await expect(app.headline).toHaveText("Illegal at step 12");
});

test("a transcript may number its pegs from 0", async ({ app }) => {
  await app.open("#hanoi?mode=grade&disks=2");
  await app.field("First peg").selectOption("0");
  await app.field("Transcript").fill("moves = [[1,0,1],[2,0,2],[1,1,2]]");
  await expect(app.headline).toHaveText("Solved in 3 moves, the shortest way");
});

test("a refusal stands beside its field until it is mended", async ({ app }) => {
  await app.open("#hanoi?disks=3");
  await app.field("Step").fill("8");
  await app.expectRefusal("Step", /7/);
  await app.field("Start").fill("[[1,2,3],[],[]]");
  await app.expectRefusal("Start", /disk 2/i);
  await app.expectAccessible();
  await app.field("Start").fill("B");
  await expect(app.picture("Peg B: disks 3, 2, 1")).toBeVisible();
  await expect(app.panel.getByRole("alert")).toHaveCount(0);
});

test("an endless stream leaves the page responsive and its memory flat", async ({ app, page }) => {
  const devtools = await page.context().newCDPSession(page);
  const memoryAt = async (step: number) => {
    await app.button("Play").click();
    await expect
      .poll(async () => Number(await app.field("Step").inputValue()), { timeout: 40_000 })
      .toBeGreaterThan(step);
    await app.button("Pause").click();
    await expect(app.button("Play")).toBeVisible();
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const { nodes } = await devtools.send("Memory.getDOMCounters");
    return { usedSize, nodes };
  };
  await app.open("#hanoi?disks=64&speed=5000");
  const early = await memoryAt(5_000);
  const late = await memoryAt(30_000);
  // Keeping the 25,000 states in between would take over 10 MB.
  expect(late.usedSize - early.usedSize).toBeLessThan(1_000_000);
  expect(late.nodes - early.nodes).toBeLessThan(20);
});
