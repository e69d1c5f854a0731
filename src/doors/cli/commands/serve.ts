import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Define } from "../cli.js";
import { untilSignal } from "../until-signal.js";
import { invalid, repeated } from "../values.js";

interface Options {
  port: string;
  host: string;
  allowHost?: string[];
  open: boolean;
}

function portOf(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw invalid(`--port must be from 0 to 65535, not "${text}".`, "Port 0 picks a free one.");
}

const openers: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

function openBrowser(url: string, onFailure: () => void): void {
  const [command = "xdg-open", ...args] = openers[process.platform] ?? [];
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", onFailure)
    .unref();
}

export const serve: Define = (command, cli) => {
  command
    .option("--port <n>", "the port, or 0 for a free one", "4747")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--allow-host <name>", "a further name that it is reached by (repeatable)", repeated)
    .option("--no-open", "do not open the browser")
    .action(
      cli.action(async ({ port, host, allowHost = [], open }: Options) => {
        const { output, dir, agent, brain } = cli;
        const { startServer } = await import("../../server/server.js");
        const { url, token, close, ...server } = await startServer({
          dir,
          agent,
          brain,
          port: portOf(port),
          host,
          allowedHosts: allowHost,
          webFolder: fileURLToPath(new URL("web", import.meta.url)),
          warn: (message) => output.warn(message),
        });
        const stopped = untilSignal();
        const link = `${url}/#token=${encodeURIComponent(token)}`;
        output.announce(
          { url, token },
          `Serving ${server.dir}. Ctrl+C stops it. Sign in:\n${link}`,
        );
        if (open && cli.interactive) {
          openBrowser(link, () => output.warn("No browser opened. Open that link yourself."));
        }
        await stopped;
        await close();
      }),
    );
};
