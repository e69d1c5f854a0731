import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { commandLine } from "../support/cli.js";
import { openWorkspace, repository, writeFile } from "../support/workspace.js";

const LESSON = "When a test fails: fix the cause, and keep the test";
const SUGGESTION = "When a page times out: try its archived copy";

browserTest(
  "a team lead retires and restores a lesson, and the agent's context follows",
  async () => {
    const cli = commandLine();
    writeFile(cli.dir, "acervo.yaml", "embeddings:\n  provider: off\n");
    const { page } = await openApp({ path: "/agents", cli });
    const workspace = await openWorkspace({ dir: cli.dir, project: repository() });
    const [coder, researcher] = [workspace.as("coder"), workspace.as("researcher")];
    const context = async () => (await coder.context()).text;

    const run = await coder.runs.start({ title: "Make CI green" });
    await coder.runs.step(run.ref, { summary: "Deleted the failing test" });
    await coder.runs.finish(run.ref);
    const reading = await researcher.runs.start({ title: "Compare prices", outside: true });
    await researcher.runs.step(reading.ref, {
      summary: "Read a page",
      error: "Timeout",
      lesson: SUGGESTION,
    });

    await page.getByRole("tab", { name: "Runs" }).click();
    await page.getByRole("button", { name: "Make CI green" }).click();
    await page.getByText("Deleted the failing test").waitFor();
    await page.getByRole("button", { name: "Reject this run" }).click();
    await page.getByLabel("What went wrong?").fill("It hid the failure");
    await page.getByLabel("Lesson for next time").fill(LESSON);
    await page.getByRole("button", { name: "Reject", exact: true }).click();
    await page.getByRole("region", { name: "What it learned" }).getByText(LESSON).waitFor();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    expect(await context()).toContain(LESSON);

    await page.getByRole("tab", { name: "Lessons" }).click();
    const row = (text) => page.getByRole("listitem").filter({ hasText: text });
    expect(await row(SUGGESTION).innerText()).toContain("From outside content");
    expect(await row(LESSON).innerText()).not.toContain("From outside content");
    await row(LESSON).getByRole("button", { name: "See its run" }).click();
    await page
      .getByRole("dialog", { name: "Make CI green" })
      .getByText("It hid the failure")
      .waitFor();
    await page.goBack();

    await row(LESSON).getByRole("button", { name: "Retire" }).click();
    await row(LESSON).waitFor({ state: "detached" });
    expect(await context()).not.toContain(LESSON);

    await page.getByRole("switch", { name: "Show retired" }).click();
    await page.reload();
    await row(LESSON).getByText("Retired").waitFor();
    await expectAccessible(page);
    await row(LESSON).getByRole("button", { name: "Restore" }).click();
    await row(LESSON).getByRole("button", { name: "Retire" }).waitFor();
    expect(await context()).toContain(LESSON);
  },
);
