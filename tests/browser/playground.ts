/** The page as a user sees it. Every test also checks the console, the network and axe-core. */

import { type Page, test as base, expect } from "@playwright/test";
import axe from "axe-core";

export class Playground {
  /** How many refusals the test provokes. Chromium itself logs each one as an error. */
  refusals = 0;

  constructor(readonly page: Page) {}

  get panel() {
    return this.page.locator("form:visible");
  }

  get headline() {
    return this.panel.getByRole("status").locator("strong");
  }

  get detail() {
    return this.panel.getByRole("status").locator("span");
  }

  async open(link = "") {
    await this.page.goto("about:blank");
    await this.page.goto(`/${link}`);
    await expect(this.headline).toBeVisible();
  }

  button(name: string | RegExp) {
    return this.panel.getByRole("button", { name, exact: true });
  }

  field(name: string) {
    return this.panel
      .getByLabel(new RegExp(`^\\s*${name}`))
      .and(this.panel.locator("input, select, textarea"));
  }

  picture(name: string | RegExp) {
    return this.panel.getByRole("img", { name, exact: true });
  }

  async choose(option: string, group?: string) {
    const within = group ? this.panel.getByRole("radiogroup", { name: group }) : this.panel;
    await within.getByRole("radio", { name: option, exact: true }).check();
  }

  /** Waits for the address to hold a field's value. */
  async expectInLink(name: string, value: string) {
    await expect(this.page).toHaveURL(
      (url) => new URLSearchParams(url.hash.split("?")[1]).get(name) === value,
    );
  }

  /** Expects the server's refusal, beside the field and tied to it. */
  async expectRefusal(field: string, detail: RegExp) {
    this.refusals += 1;
    await expect(this.field(field)).toHaveAttribute("aria-invalid", "true");
    await expect(this.field(field)).toHaveAccessibleDescription(detail);
  }

  async expectAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run()");
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ).toEqual([]);
  }
}

export const test = base.extend<{ app: Playground }>({
  app: async ({ page, baseURL }, use) => {
    const app = new Playground(page);
    const errors: string[] = [];
    const origins = new Set<string>();
    page.on("pageerror", (error) => errors.push(String(error.stack)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => origins.add(new URL(request.url()).origin));

    await use(app);

    await app.expectAccessible();
    expect(errors).toEqual(
      Array(app.refusals).fill(expect.stringMatching(/^Failed to load resource/)),
    );
    expect([...origins]).toEqual([new URL(baseURL ?? "").origin]);
  },
});

export { expect };
