import { expect, test } from "./playground.js";

/** A link to each mode, with what it shows. */
const LINKS = [
  [
    "#hanoi?mode=watch&step=3&speed=10&disks=4&pegs=3&variant=cyclic&start=A+B+C+A&goal=B",
    /^Step 3 of /,
  ],
  ["#hanoi?mode=play&moves=AC+AB&disks=3&variant=classic", /^5 moves to go$/],
  [
    "#hanoi?mode=grade&transcript=0+-%3E+2%0A0+-%3E+2&first_peg=0&disks=3&variant=classic",
    /^Illegal at step 2$/,
  ],
  [
    "#hackenbush?mode=play&played=1&engine=nobody&position=BR+B&rules=uproot&play=misere&first=right",
    /^Right wins/,
  ],
  [
    "#hackenbush?mode=draw&pen=G&position=0-1G&layout=1:100:200&rules=standard&play=normal&first=left",
    /next wins$/,
  ],
  [
    "#candy?mode=rounds&round=1&speed=3&candies=3,8,2&direction=right&rounding=down&odd=round",
    /^Round 1 of /,
  ],
  [
    "#candy?mode=pass&schedule=1+2&candies=4+2+10&direction=left&rounding=up&odd=reject",
    /^2 passes so far$/,
  ],
  ["#candy?mode=check&candies=4+2+10&direction=left&rounding=up&odd=reject", /explored$/],
  [
    "#hanoi?mode=watch&step=1&speed=3&disks=2&variant=custom&arcs=A-%3EB,B-%3EC:5,C-%3EA",
    /^Step 1 of 7$/,
  ],
  [
    "#hackenbush?mode=play&engine=right&position=B+R&rules=uproot&play=normal&first=left&numbers=true&plain=true&game=G-1",
    /next wins$/,
  ],
  ["#practice?family=hackenbush_move&rules=uproot&level=2&task=3&seed=2026-01-31", /^Which edge/],
] as const;

test("every mode fits a phone in the dark, and is accessible there", async ({ app, page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.emulateMedia({ colorScheme: "dark" });
  for (const [link, headline] of LINKS) {
    await app.open(link);
    await expect(app.headline).toHaveText(headline);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(320);
    await app.expectAccessible();
  }
});

test("each tab downloads the engine's picture of what it shows", async ({ app, request }) => {
  for (const [link, picture] of [
    [
      "#hanoi?disks=3&mode=play&moves=AB&variant=cyclic",
      "/hanoi/picture?start=B,A,A&variant=cyclic",
    ],
    [
      "#hackenbush?position=BR+G&engine=nobody&played=2&numbers=true&plain=true",
      "/hackenbush/picture?stalks=BR+G&played=2&numbers=true",
    ],
    [
      "#hackenbush?position=B&mode=draw&layout=1:50:50",
      "/hackenbush/picture?stalks=B&layout=1:50:50&winning=true",
    ],
    ["#candy?candies=4,2,10&round=1", "/candy/picture?candies=4,2,10&round=1"],
    ["#candy?candies=4,2,10&mode=pass&schedule=2+0+1", "/candy/picture?candies=4,2,10&round=1"],
  ] as const) {
    await app.open(link);
    await expect(app.detail).not.toBeEmpty();
    expect(await app.download()).toBe(await (await request.get(picture)).text());
  }
  await app.open("#practice?family=hackenbush_move&seed=1");
  expect(await app.download()).toContain(">4</text>");
});

test("a message selects the text at fault, and names no field of the API", async ({ app }) => {
  for (const [link, field, text, fault, message] of [
    ["#candy", "What each child holds", "14 4 41 4", "41", /set Odd start to Round$/],
    ["#hackenbush", "Edges or stalks", "0-1B 2 - 3 red", "2 - 3 red", /as in 0-1B$/],
    ["#hackenbush", "Edges or stalks", "BR BXR", "BXR", /not a stalk/],
    ["#hanoi?disks=3", "Start", "A X B", "X", /no peg X/],
    ["#hanoi?disks=3", "Goal", "ABD", "D", /no peg D/],
    ["#hanoi?disks=3&variant=custom", "Arcs", "A<->B, B->C:0, C->A", "B->C:0", /cost of the arc/],
    ["#hanoi?disks=3&variant=custom", "Arcs", "A→B, B-C, C→A", "B-C", /not an arc/],
    ["#candy", "What each child holds", "1040 040 2", "040", /leading zero/],
  ] as const) {
    await app.open(link);
    await app.field(field).fill(text);
    await app.expectRefusal(field, message);
    await expect(app.detail).toHaveText(`See the message at “${field}”.`);
    expect(await app.selectedText(field)).toBe(fault);
  }
  await app.open("#hanoi?disks=3&mode=grade");
  await app.panel.getByText("If the moves are worded another way").click();
  await app.field("Template").fill(" 🙂 {to} {too}!");
  await app.expectRefusal("Template", /is not a slot/);
  expect(await app.selectedText("Template")).toBe("{too}");
  await app.open("#hackenbush?position=BR&played=1");
  app.refusals += 1;
  await expect(app.panel.getByRole("alert")).toHaveText(/it is red; press Undo or Start again$/);
});

test("each puzzle opens on something, and keeps its place", async ({ app, page }) => {
  await app.open();
  await app.button("One forward").click();
  await expect(app.headline).toHaveText("Step 43 of 127");
  for (const [tab, headline] of [
    ["Hackenbush", /wins|loses/],
    ["Candy", /^Round 0 of/],
    ["Hanoi", /^Step 43 /],
  ] as const) {
    await page.getByRole("link", { name: tab }).click();
    await expect(app.headline).toHaveText(headline);
  }
  await page.goBack();
  await expect(page).toHaveTitle("Candy · Tripos");
});

test("a link with unknown parts shows what it can", async ({ app }) => {
  await app.open("#nim?disks=3&mode=fly&variant=magic&speed=0&colour=blue");
  await expect(app.headline).toHaveText("Step 0 of 7");
});

test("the copied command gives what the page shows", async ({ app }) => {
  await app.open("#hanoi?mode=grade&disks=2");
  await app.field("Transcript").fill("Here's $(one) `way`:\nA -> B");
  await expect(app.headline).toHaveText("Legal, but unfinished after 1 move");
  expect(await app.runCommand()).toMatchObject([{ applied: 1, state: [[2], [1], []] }]);

  await app.open("#hanoi?disks=3&step=4");
  expect(await app.runCommand()).toMatchObject([{ length: "7" }, {}, { step: "4", disk: 3 }, {}]);
});

test("Hackenbush's command asks for no more than the page did", async ({ app }) => {
  await app.open("#hackenbush?position=BR");
  await expect(app.panel.locator(".reason")).toBeVisible();
  expect(await app.runCommand()).toMatchObject([
    { options: [{ winner: "left", value: null }] },
    { value: { text: "1/2" }, reason: await app.panel.locator(".reason").innerText() },
  ]);
});

test("the keyboard alone plays a game", async ({ app, page }) => {
  await app.open("#hanoi?disks=1");
  await app.panel.getByRole("radio", { name: "Watch" }).press("ArrowRight");
  await expect(app.headline).toHaveText("1 move to go");
  for (const key of ["Tab", "Enter", "Tab", "Tab", "Space"]) await page.keyboard.press(key);
  await expect(app.headline).toHaveText("Solved in 1 move");
  await expect(app.button("Peg C: disk 1")).toBeFocused();
});

test("disks glide unless motion is reduced", async ({ app, page }) => {
  const glides = async () => {
    await page.goto("about:blank");
    await app.open("#hanoi?disks=3");
    await page.evaluate(() => {
      Element.prototype.animate = () => ((document.body.dataset.moved = "true"), new Animation());
    });
    await app.button("One forward").click();
    await expect(app.headline).toHaveText("Step 1 of 7");
    return page.evaluate(() => "moved" in document.body.dataset);
  };
  expect(await glides()).toBe(true);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await glides()).toBe(false);
});

test("users' text is never markup, and a policy backs that up", async ({ app, request }) => {
  const markup = "<img src=x><b>bold</b>";
  await app.open(`#hanoi?mode=grade&disks=2&transcript=${encodeURIComponent(`AB\n${markup}\nAC`)}`);
  await expect(app.panel.locator(".listing")).toContainText(markup);
  await app.open(`#candy?candies=${encodeURIComponent("<b>4</b>")}`);
  await app.expectRefusal("What each child holds", /<b>4<\/b>/);
  expect((await request.get("/")).headers()["content-security-policy"]).toContain(
    "default-src 'self'",
  );
});

test("a stream that is cut off, or a server that is gone, is said to be", async ({ app, page }) => {
  await app.open("#hanoi?disks=3");
  await page.route("**/hanoi/moves", (route) =>
    route.fulfill({ body: '{"type":"start"}\n{"type":"mo' }),
  );
  await app.button("Play").click();
  await expect(app.panel.getByRole("alert")).toHaveText("The stream was cut off");

  await page.unrouteAll();
  await page.route("**/hanoi/moves", (route) => route.abort(), { times: 1 });
  app.refusals += 1;
  await app.button("One forward").click();
  await expect(app.panel.getByRole("alert")).toHaveText("The server cannot be reached");
  await app.button("Try again").click();
  await expect(app.headline).toHaveText("Step 1 of 7");
});
