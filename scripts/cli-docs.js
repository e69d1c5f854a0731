// Writes docs/cli.md from the help of the built CLI.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "./build.js";

const entry = fileURLToPath(new URL("../dist/acervo.js", import.meta.url));

const INTRODUCTION = `# Command reference

Generated from the real help by \`node scripts/cli-docs.js\`.

- \`--dir\`, \`--brain\`, \`--as\` and \`--json\` work before or after any command.
- With \`--json\`, stdout holds exactly one JSON value. A failure is \`{"error":{"code","message","hint"}}\`. Progress and warnings go to stderr.
- A ref may be given with or without its type, and a unique prefix of its id is enough.
- Text from stdin or a file may be UTF-8, UTF-16 or Windows-1252. Put \`--\` before a single word that starts with a dash.
- A bulk decision prints \`{"items","failed"}\`, and exits with the code of its first failure. The other decisions stand.
- Colour is used only on a terminal, and never if \`NO_COLOR\` is set. Control characters in stored text are shown as \`\ufffd\`; \`--json\` gives the exact text.
`;

async function helpOf(names) {
  const { stdout } = await promisify(execFile)(process.execPath, [entry, ...names, "--help"], {
    env: {},
  });
  return stdout.replace(/\nGlobal Options:\n( .*\n)+/, "").trimEnd();
}

/** The names below each heading that lists commands. Options start with a dash, examples with acervo. */
function commandsIn(help) {
  const blocks = help.split("\n\n").filter((block) => /^(?!Arguments|Examples)\w+:\n/.test(block));
  const names = blocks.flatMap((block) => block.match(/(?<=^ {2})[a-z][\w-]*/gm) ?? []);
  return names.filter((name) => name !== "help");
}

async function sections(names) {
  const help = await helpOf(names);
  const heading = `${names.length > 1 ? "###" : "##"} ${["acervo", ...names].join(" ")}`;
  const below = [];
  const children = commandsIn(help);
  if (names.length === 0) {
    for (const name of children) below.push(await sections([name]));
  } else {
    below.push(...(await Promise.all(children.map((name) => sections([...names, name])))));
  }
  return [`${heading}\n\n\`\`\`text\n${help}\n\`\`\`\n`, ...below].join("\n");
}

export const cliDocs = async () => `${INTRODUCTION}\n${await sections([])}`;

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await build();
  writeFileSync(new URL("../docs/cli.md", import.meta.url), await cliDocs());
}
