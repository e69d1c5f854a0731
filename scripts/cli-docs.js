// Writes docs/reference/cli.md from the help of the command line, which it runs in this process.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const INTRODUCTION = `# Command reference

Generated from the real help by \`node scripts/cli-docs.js\`.

- \`--dir\`, \`--brain\`, \`--as\` and \`--json\` work before or after any command.
- With \`--json\`, stdout holds exactly one JSON value. A failure is \`{"error":{"code","message","hint"}}\`. Progress and warnings go to stderr.
- A ref may be given with or without its type, and a unique prefix of its id is enough.
- Text from stdin or a file may be UTF-8, UTF-16 or Windows-1252. Put \`--\` before a single word that starts with a dash.
- A bulk decision prints \`{"items","failed"}\`, and exits with the code of its first failure. The other decisions stand.
- Colour is used only on a terminal, and never if \`NO_COLOR\` is set. Control characters in stored text are shown as \`\ufffd\`; \`--json\` gives the exact text.
`;

async function loadRun() {
  const { outputFiles } = await esbuild.build({
    entryPoints: [fileURLToPath(new URL("../src/doors/cli/run.ts", import.meta.url))],
    bundle: true,
    packages: "external",
    platform: "node",
    define: { "import.meta.url": JSON.stringify(import.meta.url) },
    logLevel: "error",
    write: false,
  });
  const bundle = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(bundle, createRequire(import.meta.url));
  return bundle.exports.run;
}

async function helpOf(run, names) {
  let help = "";
  const write = (text) => {
    help += text;
  };
  if ((await run([...names, "--help"], { out: write, err: write })) !== 0) throw new Error(help);
  return help.replace(/\nGlobal Options:\n( .*\n)+/, "").trimEnd();
}

/** The names below each heading that lists commands. Options start with a dash, examples with acervo. */
function commandsIn(help) {
  const blocks = help.split("\n\n").filter((block) => /^(?!Arguments|Examples)\w+:\n/.test(block));
  const names = blocks.flatMap((block) => block.match(/(?<=^ {2})[a-z][\w-]*/gm) ?? []);
  return names.filter((name) => name !== "help");
}

async function sections(run, names) {
  const help = await helpOf(run, names);
  const heading = `${names.length > 1 ? "###" : "##"} ${["acervo", ...names].join(" ")}`;
  const below = await Promise.all(commandsIn(help).map((name) => sections(run, [...names, name])));
  return [`${heading}\n\n\`\`\`text\n${help}\n\`\`\`\n`, ...below].join("\n");
}

export const cliDocs = async () => `${INTRODUCTION}\n${await sections(await loadRun(), [])}`;

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  // Help is wrapped to the width of a terminal, if there is one.
  process.stdout.isTTY = false;
  writeFileSync(new URL("../docs/reference/cli.md", import.meta.url), await cliDocs());
}
