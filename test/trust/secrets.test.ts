import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import {
  filesHolding,
  openWorkspace,
  readFile,
  tempFolder,
  writeFile,
} from "../support/workspace.js";
import { expected, mixed, written } from "../text/secret-samples/score.js";

const ordinary = [
  "Our auth is OAuth2.",
  "Credentials: ISO27001, SOC2",
  "Boarding pass: LH1234",
  "JIRA_KEY=PROJ-1234",
  "existingSecret: postgres-credentials",
  "const token = tokens[i+1];",
  "The signing key is RSA-2048.",
  "S3_KEY=reports/2026/q1.csv",
];

const keys = [
  "The database is postgres://bob:⟦Xk9/mP2vL8qR⟧@db/x",
  `Deploy with ⟦vcp_${mixed(40)}⟧ from CI.`,
  `Designs are read with ⟦figd_${mixed(40)}⟧.`,
];

const guesses = [
  "DB_PASSWORD=⟦$upersecret⟧",
  "ENV DB_PASSWORD ⟦marmalade⟧",
  "define('DB_PASSWORD', '⟦Orchard7⟧');",
  "CREATE USER app WITH PASSWORD '⟦quince jam⟧';",
  "env:\n  - name: DB_PASSWORD\n    value: ⟦daffodil⟧",
  `client-key-data: ⟦${mixed(120)}⟧`,
  "| User | Password |\n|---|---|\n| ana | ⟦Lluvia77⟧ |",
  `https://files.example.com/a.pdf?Expires=1767225600&Signature=⟦${mixed(40)}⟧`,
  "La contraseña es ⟦Nube2026⟧.",
  "Passwort: ⟦Sommer2024⟧",
  "密码是⟦Abc12345⟧。",
];

const secretOf = (sample) => /⟦(.*)⟧/.exec(sample)[1];

async function stored(acervo, text) {
  const { ref } = await acervo.memories.add({ text });
  return (await acervo.show(ref)).text;
}

test.each([
  ["a person's", undefined],
  ["an agent's", "scout"],
])(
  "%s ordinary text is stored as written, and keys of a known shape never are",
  async (_, agent) => {
    const acervo = await openWorkspace({ agent });
    for (const text of ordinary) expect(await stored(acervo, text)).toBe(text);
    for (const sample of keys) {
      expect(await stored(acervo, written(sample))).toBe(expected(sample));
      expect(filesHolding(acervo.dir, secretOf(sample))).toEqual([]);
    }
  },
);

test("a guess stays as a person typed it, in a memory and in a note", async () => {
  const acervo = await openWorkspace();
  const texts = [...guesses.map(written), "The wifi password is hunter2."];
  for (const text of texts) expect(await stored(acervo, text)).toBe(text);
  const text = texts.join("\n\n");
  const { ref } = await acervo.notes.add({ title: "Logins", text });
  expect((await acervo.show(ref)).text).toContain(text);
});

test("an agent's guess is redacted before it is stored, and nothing around it is", async () => {
  const acervo = await openWorkspace({ agent: "scout" });
  for (const sample of guesses) {
    expect(await stored(acervo, written(sample))).toBe(expected(sample));
    expect(filesHolding(acervo.dir, secretOf(sample))).toEqual([]);
  }
});

test("the command line keeps a person's guess and redacts a key beside it", async () => {
  const cli = commandLine();
  const sample = `Our auth is OAuth2. The password is hunter2. ${keys[0]}`;
  const { ref } = await cli.json(["remember", written(sample)]);
  expect((await cli.json(["show", ref])).text).toBe(expected(sample));
});

test("over MCP, a guess is redacted and ordinary text is kept", async () => {
  const acervo = await openWorkspace();
  const { call } = await connect(acervo.dir);
  await call("remember", { text: `Our auth is OAuth2. ${written(guesses[0])}` });
  expect(filesHolding(acervo.dir, "Our auth is OAuth2. DB_PASSWORD=[redacted]")).not.toEqual([]);
  expect(filesHolding(acervo.dir, "upersecret")).toEqual([]);
});

test("an indexed folder's secrets reach neither the index nor a reader, and its files stay", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  const sample = [...ordinary, ...keys, ...guesses].join("\n\n");
  const names = ["setup.md", "setup.php"];
  for (const name of names) writeFile(folder, name, written(sample));
  await acervo.folders.add(folder);

  expect(filesHolding(acervo.dir, "const token = tokens[i+1];")).not.toEqual([]);
  for (const secret of [...keys, ...guesses].map(secretOf)) {
    expect(filesHolding(acervo.dir, secret), secret).toEqual([]);
  }
  for (const name of names) {
    expect((await acervo.show(`file:${folder}/${name}`)).text).toBe(expected(sample));
    expect(readFile(folder, name)).toBe(written(sample));
  }
});

test("secrets are found in a web page and a spreadsheet once they are converted", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  const [key, password] = [mixed(36), mixed(8)];
  writeFile(folder, "setup.html", `<h1>Setup</h1><p>Push as walrus with ghp_${key}.</p>`);
  writeFile(folder, "logins.csv", `user,db_password\nnarwhal,${password}\n`);
  await acervo.folders.add(folder);
  for (const word of ["walrus", "narwhal"]) expect(filesHolding(acervo.dir, word)).not.toEqual([]);
  for (const secret of [key, password]) expect(filesHolding(acervo.dir, secret)).toEqual([]);
});
