// Imports each folder of samples, and checks that every file kept its text or was rightly refused.
// Usage: node scripts/check-samples.js FOLDER. CONTRIBUTING.md says where the samples come from.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { unzipSync } from "fflate";
import { open } from "../dist/index.js";
import { pdfPhrases, refusals, scaffolding } from "./samples/expected.js";
import { phrasesOf } from "./samples/source-text.js";
import { checkTranscripts } from "./samples/transcripts.js";

const letters = (text) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => ({
      path: relative(folder, file).replaceAll("\\", "/"),
      bytes: readFileSync(file),
    }));
}

function unpacked(file) {
  if (!/\.(zip|bear2bk|textpack)$/.test(file.path)) return [file];
  return Object.entries(unzipSync(file.bytes))
    .filter(([name]) => !name.endsWith("/"))
    .flatMap(([name, bytes]) => unpacked({ path: `${file.path}/${name}`, bytes }));
}

async function importFolder(folder) {
  const dir = mkdtempSync(join(tmpdir(), "acervo-samples-"));
  const acervo = await open({ dir });
  try {
    const { skipped, imported } = await acervo.import(folder);
    const again = await acervo.import(folder);
    const stored = filesIn(join(dir, "brains"));
    const notes = stored
      .filter(({ path }) => path.endsWith(".md"))
      .map(({ bytes }) => ({ text: bytes.toString(), letters: letters(bytes.toString()) }));
    return { skipped, imported, again, stored, notes };
  } finally {
    await acervo.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

/** The report leaves out the wrapping folders of an archive, and names a bundle for its text. */
function isNamed(path, skipped) {
  const names = path.split("/");
  const reported = skipped.path.split("/");
  return (
    reported.every((name) => names.includes(name)) && names.slice(-2).includes(reported.at(-1))
  );
}

/** The phrases that are missing from the note which holds most of them, or from all notes. */
function lostPhrases(path, phrases, notes) {
  const lostFrom = (some) =>
    phrases.filter((phrase) => !some.some((note) => note.letters.includes(letters(phrase))));
  if (/\.(xml|jsonl|csv)$/.test(path)) return lostFrom(notes);
  const own = /\.(pdf|docx)$/.test(path) ? notes.filter(({ text }) => text.includes(path)) : notes;
  return own.map((note) => lostFrom([note])).sort((a, b) => a.length - b.length)[0] ?? phrases;
}

function check({ path, bytes }, { skipped, stored, notes }) {
  if (scaffolding.test(path)) return { outcome: "scaffolding" };
  const reason = skipped.find((entry) => isNamed(path, entry))?.reason;
  const expected = refusals.find(([name]) => name.test(path))?.[1];
  if (expected?.test(reason ?? "")) return { outcome: "refused" };
  if (expected) return { fault: `should be refused as ${expected}, but got: ${reason}` };
  if (reason) return { fault: `was refused: ${reason}` };
  const phrases = pdfPhrases[basename(path)] ?? phrasesOf(path, bytes);
  const isKept = stored.some((file) => file.bytes.equals(bytes));
  if (isKept) return { outcome: "attached" };
  if (!phrases) return { fault: "was not kept as an attachment, and has no expected phrases" };
  const worded = phrases.filter(letters);
  const lost = lostPhrases(path, worded, notes);
  if (lost.length === 0) return { outcome: "intact", phrases: worded.length };
  return { fault: `lost ${lost.length} phrases: ${JSON.stringify(lost.slice(0, 5))}` };
}

async function checkFolder(folder) {
  const result = await importFolder(folder);
  const counts = { intact: 0, phrases: 0, attached: 0, refused: 0, scaffolding: 0 };
  const faults = result.again.imported > 0 ? ["A second import changed notes."] : [];
  for (const file of filesIn(folder).flatMap(unpacked)) {
    const { outcome, phrases = 0, fault } = check(file, result);
    if (fault) faults.push(`${file.path} ${fault}`);
    else counts[outcome]++;
    counts.phrases += phrases;
  }
  const summary = Object.entries(counts).map(([name, count]) => `${count} ${name}`);
  console.log(`${basename(folder)}: ${result.imported} notes; ${summary.join(", ")}`);
  return faults;
}

const [root] = process.argv.slice(2);
if (!root) throw new Error("Usage: node scripts/check-samples.js FOLDER");
process.env.ACERVO_EMBEDDINGS = "off";
const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
if (folders.length === 0) throw new Error(`${root} holds no folders of samples.`);
for (const { name } of folders) {
  const checkAll = name === "transcripts" ? checkTranscripts : checkFolder;
  const faults = await checkAll(resolve(root, name)).catch((error) => [error.message]);
  for (const fault of faults) console.error(`FAILED ${name}: ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
