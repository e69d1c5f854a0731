import { spawn } from "node:child_process";

const openers: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

export function openBrowser(url: string, onFailure: () => void): void {
  const [command = "xdg-open", ...args] = openers[process.platform] ?? [];
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", onFailure)
    .unref();
}
