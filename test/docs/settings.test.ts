import { open } from "acervo";
import { expect, test } from "vitest";
import { tempFolder } from "../support/workspace.js";
import { read } from "./pages.js";

test("the manual lists every setting with its default, and no other", async ({
  onTestFinished,
}) => {
  const acervo = await open({ dir: tempFolder(), watch: false });
  onTestFinished(() => acervo.close());
  const { items } = await acervo.config.list();

  const [, table] = read("docs/reference/settings.md").split(/^\| (?:Setting|Variable) .*/m);
  const listed = [...table.matchAll(/^\| (`.+?`) \|(?: `(.+?)`)? \|/gm)].flatMap(
    ([, keys, value = null]) => keys.match(/[\w.]+/g).map((key) => [key, value]),
  );
  expect(Object.fromEntries(listed)).toEqual(
    Object.fromEntries(items.map((setting) => [setting.key, setting.default])),
  );
});
