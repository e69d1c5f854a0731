import fc from "fast-check";
import { expect, test } from "vitest";
import { redact, redactDeep } from "../../src/text/secrets/secrets.js";

// Keys are put together here so that no scanner takes this file for a leak.
const random = (length) => "q7Zp2LmX9vRt4Kc8".repeat(20).slice(0, length);
const pem = (edge) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;
const keys = [
  ...["sk-", "sk-proj-", "sk-ant-api03-", "ghp_", "github_pat_", "glpat-", "xoxb-1234-"],
  ...[
    "sk_live_",
    "whsec_",
    "AIza",
    "npm_",
    "pypi-Ag",
    "hf_",
    `gsk_${random(16)}`,
    `SG.${random(22)}.`,
  ],
  `eyJ${random(20)}.eyJ${random(20)}.`,
].map((prefix) => prefix + random(36));
keys.push(`AKIA${random(16).toUpperCase()}`, `${pem("BEGIN")}\n${random(64)}\n${pem("END")}`);

test.each(keys.map((key) => [key.slice(0, 8), key]))("a key like %s… goes", (_, key) => {
  expect(redact(`Use ${key}, then\\n${key}.`)).toEqual({
    text: "Use [redacted], then\\n[redacted].",
    count: 2,
  });
});

const placed = [
  ["export API_KEY=§ && run", "abcdef"],
  ["API_KEY=§", "my-secret-value"],
  ["API_KEY=§", "SUPER_SECRET_123"],
  ["DB_PASSWORD=§\nPORT=1", "p@ss(w0rd&x"],
  ["DB_PASSWORD=§", "$uper5ecret!"],
  ["AWS_SECRET_ACCESS_KEY = §", `${random(12)}/${random(27)}`],
  ["STRIPE_KEY=§", random(24)],
  ["GITHUB_TOKEN=§", keys[3]],
  ["HEROKU_API_KEY=§", "123e4567-e89b-12d3-a456-426614174000"],
  ["SECRET=§", random(900)],
  ['{"password": "§", "user": "kai"}', 'correct \\"horse\\" battery'],
  ['"{\\"apiKey\\":\\"§\\"}"', "abc12345"],
  ["db:\n  password: §\n  port: 1", "swordfish"],
  ["db:\n  password: §\n  port: 1", "mysecretpassword"],
  ["The wifi password: § (ask Kai)", "hunter2"],
  ["**Password:** §", "hunter2"],
  ["My password is §.", "hunter2"],
  ["The API key is §", random(20)],
  ["const clientSecret: string = '§';", "abcdef"],
  ["config['token'] = \"§\"", random(12)],
  ["Server=x;Password=§;Database=y", "swordfish"],
  ["https://example.com/?access_token=§&page=2", "abcdef"],
  ["deploy --token § --force", random(12)],
  ["deploy --password=§", "swordfish"],
  ["deploy --password § now", "hunter2"],
  ["postgres://kai:§@db.example.com:5432/app", "p@ss"],
  ["postgres://admin:§@db", "secret"],
  ['SECRET_KEY="§"', "three plain words"],
  ["password: §", "p4ss(w0rd!x"],
  ["redis://:§@localhost", "abc"],
  ["curl -u kai:§ https://example.com", "swordfish"],
  ["mysql -u root -p§ app", "swordfish"],
  ['curl -H "Authorization: Bearer §" x', "abcdef"],
  ["authorization: Basic §", "a2FpOnB3ZA=="],
  ["Authorization: §", random(20)],
  ["send Bearer § along", random(20)],
  ["-H 'x-api-key: §'", "abc12345"],
  ["-H 'x-api-key: §'", "abcdefgh"],
  ["Cookie: §\nHost: x", "sid=abc123; theme=dark"],
  ["https://hooks.slack.com/services/§", `T000/B000/${random(24)}`],
  ["Cut short: §\nand so on", `${pem("BEGIN")}\n${random(64)}\n${random(64)}`],
];

test.each(placed)("only the value goes from %j (%#)", (template, secret) => {
  const text = template.replace("§", "[redacted]");
  expect(redact(template.replace("§", () => secret))).toEqual({ text, count: 1 });
  expect(redact(text)).toEqual({ text, count: 0 });
});

const harmless = [
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8, id 123e4567-e89b-12d3-a456-426614174000",
  "jsonwebtoken: 9.0.2 and js-tokens: ^4.0.0",
  "API_KEY=$KEY TOKEN=$(cat file) PASSWORD=%PASS% SECRET= API_KEY=<your-key> API_KEY=sk-...",
  "API_KEY=your_api_key_here\nAPI_KEY=xxxxxxxx\npassword: ********",
  "apiKey: process.env.OPENAI_KEY,",
  'API_KEY=os.getenv("API_KEY")',
  "max_tokens=100 token_count: 123456 nextPageToken: abc123def PRIMARY_KEY=user_id2",
  "password: string\ntoken: Uint8Array;\nsecret: Buffer\n",
  "token = getToken()\npassword = args.password\nself.password = password\nconnect(password=pw1)",
  "if (password === other) token = tokens[0];",
  "the password policy: twelve characters",
  "Password: twelve characters or more",
  "Basic understanding of Bearer authentication",
  "token: a unit of text. The secret: patience. Key: C major",
  "The password is required. The API key is 32-character hex.",
  '{"password": "Enter your password", "token": "identifier", "key": "user123"}',
  "Pass --token followed by the value, or --password-stdin",
  "https://example.com:8080/a@b ssh://git@example.com:22/x postgres://user:$PASS@host",
  "Authorization: Bearer YOUR_TOKEN and Authorization: Bearer <token>",
  "PWD=/home/kai PRIVATE_KEY=~/.ssh/id_ed25519",
  "task-management-for-teams-2026 sk-learn-is-a-python-library",
  "* Monthly pass: $100/month\n**Work authorization:** K-3/K-4 visa",
  'NEW_PASSWORD = "newPassword"\nCREDENTIALS = "app-379922.json"\nToken: "#d0d0d0"',
  "Cookie: chocolate chip. First pass: 100ms",
  `starts with ${pem("BEGIN")} and ends with ${pem("END")}`,
];

test.each(harmless)("%j stays", (text) => {
  expect(redact(text)).toEqual({ text, count: 0 });
});

test("a second pass finds nothing, however secrets and text are run together", () => {
  const secrets = placed.map(([template, secret]) => template.replace("§", () => secret));
  const unit = fc.constantFrom(...keys, ...secrets, ...harmless, " ", "\n", '"', "token=", "@");
  const property = fc.property(fc.string({ unit, maxLength: 5 }), (text) => {
    const once = redact(text).text;
    expect(redact(once)).toEqual({ text: once, count: 0 });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("nested values, keys and values under secret names go, and the input stays", () => {
  const kept = { maxTokens: 100, token: "$TOKEN", at: new Date(0), none: null, hasPassword: "yes" };
  const input = {
    list: [{ apiKey: "abc12345", password: 1234, note: `use ${keys[0]}` }],
    headers: { Authorization: "Bearer abcdef", Cookie: "sid=1" },
    owners: { [keys[0]]: "a", [keys[1]]: "b" },
    kept,
  };
  const value = {
    list: [{ apiKey: "[redacted]", password: "[redacted]", note: "use [redacted]" }],
    headers: { Authorization: "Bearer [redacted]", Cookie: "[redacted]" },
    owners: { "[redacted]": "a", "[redacted] 2": "b" },
    kept,
  };
  expect(redactDeep(input)).toEqual({ value, count: 7 });
  expect(redactDeep(value)).toEqual({ value, count: 0 });
  expect(input.list[0].apiKey).toBe("abc12345");
});

test("a key that runs on for megabytes does not overflow the stack", () => {
  expect(redact(`ghp_${"a1".repeat(6_000_000)}`).count).toBe(1);
});
