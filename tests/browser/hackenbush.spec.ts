import { type Playground, expect, test } from "./playground.js";

function fact(app: Playground, term: string) {
  return app.panel.locator(`dt:text-is("${term}") + dd`);
}

/** Where a point of the 640 by 360 scene is on the screen. */
async function onScreen(app: Playground, x: number, y: number) {
  return app.panel.locator("svg.picture").evaluate(
    (picture: SVGSVGElement, point): [number, number] => {
      const { x, y } = DOMPoint.fromPoint(point).matrixTransform(
        picture.getScreenCTM() ?? undefined,
      );
      return [x, y];
    },
    { x, y },
  );
}

test("each picture of the gallery is drawn and solved", async ({ app }) => {
  await app.open("#hackenbush");
  for (const [name, edges] of [
    ["Stalks", 18],
    ["A flower garden", 23],
    ["A figure with cycles", 17],
  ] as const) {
    await app.button(name).click();
    await expect(app.panel.locator(".edge")).toHaveCount(edges);
    await expect(fact(app, "Value")).not.toBeEmpty();
  }
  await app.button("Two blue edges, Uproot").click();
  await expect(app.headline).toHaveText("Right wins, whoever starts");
  await expect(fact(app, "Left’s stride")).toHaveText("2");
});

test("rules and play change the verdict", async ({ app }) => {
  await app.open("#hackenbush?position=B+R");
  await expect(app.headline).toHaveText("Whoever moves next loses");
  await expect(fact(app, "Value")).toHaveText("0");
  await app.choose("Uproot");
  await expect(fact(app, "Value")).toHaveText("{1|-1}");
  await app.choose("Misère");
  await expect(fact(app, "Difference")).toHaveText("0");
  await expect(app.headline).toHaveText("Whoever moves next wins");
});

test("typed edges are drawn, with the winning ones marked", async ({ app }) => {
  await app.open("#hackenbush");
  await app.field("Edges or stalks").fill("0-a:blue, a – b Blue\n00-1R");
  await expect(app.headline).toHaveText("Left wins, whoever starts");
  await expect(app.button("Cut edge 1, blue, a winning move")).toBeVisible();
  await expect(app.button("Cut edge 0, blue")).toBeVisible();
  await expect(app.picture("Edge 2, red")).toBeVisible();

  await app.field("Edges or stalks").fill("0-1B 2-3R");
  await app.expectRefusal("Edges or stalks", /ground/);
});

test("the engine replies, edges fall, and undo takes back both moves", async ({ app, page }) => {
  await app.open("#hackenbush?position=BRB+RR");
  await expect(app.button(/^Cut edge 0/)).toBeVisible();
  await page.mouse.click(...(await onScreen(app, 255, 300)));
  await expect(app.detail).toContainText("Left cut edge 0, and 2 more fell.");
  await expect(app.headline).toHaveText("Right has won");
  await expect(app.panel.getByRole("img", { name: /^Edge [012],/ })).toHaveCount(0);
  await app.button("Undo").click();
  await expect(app.button(/^Cut edge 0/)).toBeVisible();
});

test("the engine can move first", async ({ app }) => {
  await app.open("#hackenbush?position=BB+R&engine=left");
  await app.expectInLink("played", "1");
  await app.button(/^Cut edge 2/).press("Enter");
  await expect(app.headline).toHaveText("Left has won");
});

test("edges are drawn by clicking and dragging", async ({ app, page }) => {
  const position = app.field("Edges or stalks");
  await app.open("#hackenbush");
  await app.choose("Draw");
  await app.button("Clear").click();
  await expect(app.button("Joint 1")).toBeHidden();
  await page.mouse.click(...(await onScreen(app, 200, 240)));
  await app.choose("Red");
  await page.mouse.click(...(await onScreen(app, 300, 160)));
  await expect(fact(app, "Value")).toHaveText("1/2");

  await page.mouse.down();
  await page.mouse.move(...(await onScreen(app, 300, 335)), { steps: 4 });
  await page.mouse.up();
  await expect(position).toHaveValue("0-1B 1-2R 2-0R");
  await app.expectInLink("layout", "1:200:240 2:300:160");
  await app.button("Erase last").click();
  await expect(position).toHaveValue("0-1B 1-2R");
});

test("edges are drawn by keyboard", async ({ app }) => {
  await app.open("#hackenbush?mode=draw&position=GG");
  await app.button("Joint 2").press("Enter");
  await app.button("Add a loop").press("Enter");
  await app.button("Grow").press("Enter");
  await expect(app.button("Joint 3")).toHaveAttribute("aria-pressed", "true");
  await app.button("Joint 1").press("Shift+Enter");
  await expect(app.field("Edges or stalks")).toHaveValue("0-1G 1-2G 2-2B 2-3B 3-1B");
  await expect(app.picture(/^Edge 4, blue/)).toBeVisible();
  await expect(app.button("Joint 1")).toBeFocused();
});
