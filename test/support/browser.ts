import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { commandLine } from "./cli.js";
import { startServer } from "./server.js";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM_PATH ?? onPath.find((path) => existsSync(path));
const NO_BROWSER = "No Chromium is on PATH. Install it, or name it in CHROMIUM_PATH.";

/** A story has many steps, each with a limit of its own, and a busy machine slows them all. */
const STORY_MS = 300_000;

export const sizes = { wide: { width: 1280, height: 800 }, narrow: { width: 390, height: 800 } };

let launched: ReturnType<typeof chromium.launch> | undefined;
afterAll(async () => (await launched)?.close());

/** A test that needs Chromium. Without one it is skipped, except in CI, where it fails. */
export function browserTest(name, run) {
  test(name, { timeout: STORY_MS }, (context) => {
    if (!executablePath && process.env.CI) throw new Error(NO_BROWSER);
    context.skip(!executablePath, NO_BROWSER);
    return run(context);
  });
}

/**
 * Starts `acervo serve` on a new workspace and opens `path`, signed in. It gives `page` with all
 * that `startServer` does. Any console error fails the test, unless `allowError` has named it.
 * Other options, such as `locale`, `colorScheme` and `viewport`, are Playwright's.
 */
export async function openApp({
  path = "/",
  vectors = false,
  cli = commandLine({ vectors }),
  env = {},
  signIn = true,
  ...options
} = {}) {
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const [browser, server] = await Promise.all([launched, startServer({ cli, env })]);
  const context = await browser.newContext({
    viewport: sizes.wide,
    locale: "en-US",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const errors = [];
  const allowed = [];
  context.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
  });
  context.on("weberror", (thrown) => errors.push(String(thrown.error().stack)));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail")
      for (const open of context.pages()) console.log(await open.locator("body").innerText());
    const unexpected = errors.filter((error) => !allowed.some((pattern) => pattern.test(error)));
    await context.close();
    expect(unexpected, "console errors").toEqual([]);
  });
  const page = await context.newPage();
  async function visit(to, fragment = "") {
    await page.goto(server.url + to + fragment);
    await page.locator("h1").first().waitFor();
  }
  await visit(path, signIn ? `#token=${server.token}` : "");
  return { ...server, page, visit, allowError: (pattern) => allowed.push(pattern) };
}

/** Fails on any serious or critical finding of axe in the page as it is now. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // What is still fading in has too little contrast.
  await page.waitForFunction(() =>
    document.getAnimations().every(({ effect }) => effect.getTiming().iterations === Infinity),
  );
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const found = serious.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect(found).toEqual([]);
}

/** The page's controls, by their exact names. */
export function controls(page) {
  const named =
    (role, scope = page) =>
    (name) =>
      scope.getByRole(role, { name, exact: true });
  const dialog = page.getByRole("dialog");
  return {
    dialog,
    button: named("button"),
    answer: (name) => named("button", dialog)(name).click(),
    link: named("link"),
    choose: (name) => named("menuitem")(name).click(),
    editor: named("textbox")("Text"),
    see: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
  };
}
