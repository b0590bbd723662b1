import { expect, test } from "./playground.js";

test("the rounds step and play until all hold the same", async ({ app }) => {
  await app.open("#candy?candies=4,2,10");
  await expect(app.picture("most from 10 to 8; least from 2 to 8")).toBeVisible();
  await app.button("One forward").click();
  await expect(app.headline).toHaveText("Round 1 of 4");
  await expect(app.picture("Child 1 holds 6")).toBeVisible();
  await app.button("Play").click();
  await expect(app.headline).toHaveText("All hold 8 after 4 rounds");
  await expect(app.detail).toHaveText("The teacher has given 8.");
});

test("direction, rounding and an odd start are the server's", async ({ app }) => {
  await app.open("#candy?candies=4,2,10");
  await app.field("What each child holds").fill("2\n5\n");
  await app.expectRefusal("What each child holds", /Child 1 holds 5 candies, which is odd/);
  await app.choose("Round");
  await expect(app.picture("Child 1 holds 6")).toBeVisible();
  await app.choose("Down");
  await app.choose("Right");
  await app.field("Scrub").press("End");
  await expect(app.headline).toHaveText("All hold 2 after 1 round");
  await expect(app.detail).toHaveText("The teacher has taken 3.");
});

test("a large ring can be scrubbed to its end", async ({ app }) => {
  await app.open("#candy");
  await app.button("Random 120").click();
  await expect(app.panel.getByText("120 children")).toBeVisible();
  await expect(app.headline).toHaveText(/^Round 0 of [\d,]{3,}/);
  await app.field("Scrub").press("End");
  await expect(app.headline).toHaveText(/^All hold/);
});

test("children pass one at a time, in any order, to the same end", async ({ app }) => {
  await app.open("#candy?candies=4,2,10");
  await app.choose("Pass by hand");
  await app.button(/^Child 1 holds 2/).click();
  await expect(app.picture("Child 1 holds 1, sent")).toBeVisible();
  await expect(app.button("Child 0 holds 5, received: pass")).toBeVisible();
  await app.expectAccessible();
  for (let passes = 2; passes <= 12; passes += 1) {
    await app.button("Pass at random").click();
    await expect(app.headline).toContainText(`${passes} passes`);
  }
  await expect(app.headline).toHaveText("All hold 8 after 12 passes");
  await app.button("Undo").click();
  await expect(app.headline).toHaveText("11 passes so far");
});

test("all schedules are checked under both protocols", async ({ app }) => {
  await app.open("#candy?candies=4,2,10");
  await app.choose("Check all");
  const card = (hasText: string) => app.panel.locator("section", { hasText });
  await expect(card("in either order")).toContainText(
    /Always settles at 8\s*35 states, 60 transitions/,
  );
  await expect(card("Give first")).toContainText("Deadlocks");
});

test("long work shows progress and can be cancelled", async ({ app, page }) => {
  const candies = Array.from({ length: 18 }, (_, child) => 2 * child);
  await app.open(`#candy?mode=check&candies=${candies.join()}`);
  await expect(app.panel.getByRole("progressbar")).toBeVisible();
  const dropped = page.waitForEvent("requestfailed");
  await app.button("Cancel").click();
  expect((await dropped).url()).toContain("/candy/check");
  await expect(app.headline).toHaveText("Cancelled");
  await expect(app.panel.getByRole("progressbar")).toBeHidden();
  await app.button("Try again").click();
  await app.button("Cancel").click();
});

test("a control that is used while the rounds load is obeyed afterwards", async ({ app, page }) => {
  await app.open("#candy?candies=4,2,10");
  await expect(app.headline).toHaveText("Round 0 of 4");
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/candy", async (route) => {
    await released;
    await route.continue();
  });
  await app.choose("Right");
  await app.field("Scrub").press("End");
  release();
  await expect(app.headline).toHaveText("All hold 8 after 4 rounds");
});
