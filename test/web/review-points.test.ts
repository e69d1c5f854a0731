import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { git, openWorkspace, repository, tempFolder } from "../support/workspace.js";

browserTest(
  "an update replaces or keeps both, chatter is one batch, and each is undone",
  async () => {
    const { page, api, cli } = await openApp({ path: "/review" });
    const old = await api.memories.add({ text: "The staging server listens on port 8080." });
    const propose = (text) => cli.json(["--as", "coder", "remember", text]);
    const next = await propose("The staging server now listens on port 9090.");
    const idle = await propose("Just ran the tests again, looks fine so far.");
    const statusOf = ({ ref }) => expect.poll(async () => (await api.show(ref)).status);
    const button = (name) => page.getByRole("button", { name });

    await page.getByText("May replace").waitFor();
    await expectAccessible(page);
    await button("Replace").click();
    await statusOf(old).toBe("superseded");
    await button("Undo").click();
    await statusOf(old).toBe("confirmed");
    await page.getByText("Would replace").waitFor();
    await button("Keep both").click();
    await statusOf(next).toBe("confirmed");
    await statusOf(old).toBe("confirmed");

    await page.getByText("1 proposal looks like chatter").click();
    await button("Reject all of these").click();
    await statusOf(idle).toBe("rejected");
  },
);

browserTest("a fork is joined to its project by a yes, which can be undone", async () => {
  const { page, api } = await openApp({ path: "/review" });
  const { dir } = await api.status();
  const [project, fork] = [repository("shop"), tempFolder()];
  git(project, "clone", project, fork);
  git(fork, "remote", "set-url", "origin", "https://example.test/globex/shop");
  const original = await openWorkspace({ dir, project });
  await original.brains.create("shop");
  await original.brains.link("shop");
  const inFork = await openWorkspace({ dir, project: fork });
  const brains = () => expect.poll(async () => (await inFork.status()).project.brains);
  await brains().toBeUndefined();
  await page.reload();
  await page.getByRole("heading", { name: `Is ${fork} the same project as ${project}?` }).waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Same project", exact: true }).click();
  await brains().toEqual(["shop"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await brains().toBeUndefined();
});
