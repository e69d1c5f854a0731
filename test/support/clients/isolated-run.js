// Runs one client against the scripted model. It is started in a network namespace of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { json, text } from "node:stream/consumers";
import { scriptedModel } from "./scripted-model.js";

const { argv, cwd, env, port, script } = await json(process.stdin);
if (Object.keys(networkInterfaces()).length > 0)
  throw new Error("This is not an empty network namespace.");
execFileSync("ip", ["link", "set", "lo", "up"]);
const { server, turns } = scriptedModel(script);
await once(server.listen(port, "127.0.0.1"), "listening");
const [command, ...args] = argv;
const client = spawn(command, args, {
  cwd,
  env,
  stdio: ["ignore", "pipe", "pipe"],
  timeout: 90_000,
  killSignal: "SIGKILL",
});
const [stdout, stderr, [code]] = await Promise.all([
  text(client.stdout),
  text(client.stderr),
  once(client, "exit"),
]);
server.closeAllConnections();
server.close();
process.stdout.write(JSON.stringify({ code, stdout, stderr, turns }));
