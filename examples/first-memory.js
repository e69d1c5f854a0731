// An agent remembers, a person reviews, and search finds it again by meaning, with its evidence.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const dir = mkdtempSync(join(tmpdir(), "acervo-example-"));

function acervo(explanation, ...args) {
  const typed = args.map((arg) => (/\s/.test(arg) ? `"${arg}"` : arg)).join(" ");
  console.log(`\n# ${explanation}\n$ acervo ${typed}`);
  const { status } = spawnSync(process.execPath, [join(here, "../dist/acervo.cjs"), ...args], {
    cwd: here,
    env: { ...process.env, ACERVO_DIR: dir },
    stdio: ["ignore", "inherit", "inherit"],
  });
  if (status !== 0) throw new Error(`acervo ${args[0]} ended with exit code ${status}.`);
}

try {
  acervo("Bring in two notes.", "import", "acme");
  acervo(
    "An agent remembers something, and quotes the note that it read it in.",
    ...["remember", "Acme chose Postgres over DynamoDB, for its transactions", "--as", "assistant"],
    ...[
      "--evidence",
      "note:acme/kickoff-call",
      "--quote",
      "an order and its payment must change in one transaction",
    ],
  );
  acervo("It waits for a person, with its evidence beside it.", "review");
  acervo("The person confirms it.", "review", "--accept-all");
  acervo(
    "A question that shares no word with the memory finds it.",
    "search",
    "Which database did the client pick?",
    "--limit",
    "2",
  );
} finally {
  rmSync(dir, { recursive: true, force: true });
}
