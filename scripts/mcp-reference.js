// Rewrites the tool reference at the end of docs/reference/mcp.md from what the built server lists.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const pageFile = fileURLToPath(new URL("../docs/reference/mcp.md", import.meta.url));
const entry = fileURLToPath(new URL("../dist/acervo.cjs", import.meta.url));
const MARKER = "<!-- The rest is written by scripts/mcp-reference.js. -->";

async function listTools() {
  const dir = mkdtempSync(join(tmpdir(), "acervo-reference-"));
  const client = new Client({ name: "reference", version: "1.0.0" });
  try {
    const args = [entry, "mcp", "--dir", dir];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: dir }));
    return (await client.listTools()).tools;
  } finally {
    await client.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(", ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return schema.properties ? `\`{${Object.keys(schema.properties).join(", ")}}\`` : schema.type;
}

function section({ name, description, inputSchema: { properties, required = [] } }) {
  const rows = Object.entries(properties).map(([key, schema]) => {
    const argument = `\`${key}\`${required.includes(key) ? " (required)" : ""}`;
    return `| ${argument} | ${typeOf(schema)} | ${schema.description ?? ""} |`;
  });
  const table = ["| Argument | Type | Notes |", "|---|---|---|", ...rows].join("\n");
  return [`### ${name}`, description, ...(rows.length > 0 ? [table] : [])].join("\n\n");
}

export async function currentPage() {
  const [manual] = readFileSync(pageFile, "utf8").split(MARKER);
  return `${manual}${MARKER}\n\n${(await listTools()).map(section).join("\n\n")}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(pageFile, await currentPage());
}
