import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { residentMegabytes } from "./footprint.js";
import { CHILD_ENV, OFFLINE } from "./places.js";

interface Server {
  call(tool: string, input: Record<string, unknown>): Promise<void>;
  megabytes(): number;
}

/** Runs a Node program as an MCP server, with no network, for as long as `work` takes. */
export async function withServer<Result>(
  program: string[],
  env: Record<string, string>,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ["--require", OFFLINE, ...program],
    env: { ...CHILD_ENV, ...env },
  });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  try {
    return await work({
      async call(name, input) {
        const result = await client.callTool({ name, arguments: input });
        if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
      },
      megabytes: () => residentMegabytes(transport.pid ?? Number.NaN),
    });
  } finally {
    await client.close();
  }
}
