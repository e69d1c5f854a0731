import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";

/** What bash offers when Tab is pressed at the end of the line. */
function offered(script, line) {
  const press = `COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
    $(complete -p acervo | sed 's/.*-F //; s/ .*//'); echo "\${COMPREPLY[*]}"`;
  const input = `${script}\n${press}`;
  return execFileSync("bash", ["-s", "--", ...line.split(" ")], { input, encoding: "utf8" }).trim();
}

test("bash completes commands, their verbs and their options", async () => {
  const cli = commandLine();
  const script = await cli.text(["completion", "bash"]);
  const expected = {
    "acervo sea": "search",
    "acervo index ": "health retry chunks help",
    "acervo --dir notes --json index h": "health help",
    "acervo --dir = notes index h": "health help",
    "acervo index chunks --s": "--strategy --size",
    "acervo search notes --js": "--json",
    "acervo serve --no": "--no-open",
    "acervo completion ": "bash zsh fish",
    "acervo --dir ": "",
    "acervo import ": "",
    "acervo unknown ": "",
  };
  const found = Object.keys(expected).map((line) => [line, offered(script, line)]);
  expect(Object.fromEntries(found)).toEqual(expected);

  const [help] = (await cli.text(["--help"])).split("Examples:");
  const listed = help.match(/(?<=^ {2})[a-z]+/gm);
  expect(offered(script, "acervo ").split(" ").sort()).toEqual(listed.sort());
});

test("another shell is refused, with those that are known", async () => {
  expect(await commandLine().failure(["completion", "tcsh"])).toMatchObject({
    exit: 2,
    message: expect.stringContaining("bash, zsh, fish"),
  });
});
