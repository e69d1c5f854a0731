// Frame times of the graph explorer: node bench/run.js explorer CHROMIUM [WORKSPACE]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { ENTITIES, fillBrain } from "./brain.js";

const FRAMES = 240;

/** Runs in the page. It gives one input a frame, and resolves to the gaps between frames. */
const timed = (input: string) => `(async () => {
  const canvas = document.querySelector("canvas");
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const [clientX, clientY] = [x + width / 2, y + height / 2];
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < ${FRAMES}; frame++) {
    canvas.dispatchEvent(${input});
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
})()`;

const pan = timed(`new PointerEvent("pointermove", { pointerId: 1,
  clientX: clientX + 150 * Math.sin(frame / 20), clientY: clientY + 90 * Math.sin(frame / 30) })`);
const zoom = timed(
  `new WheelEvent("wheel", { clientX, clientY, deltaY: frame < ${FRAMES / 2} ? -12 : 12 })`,
);

function report(name: string, gaps: number[]): void {
  const sorted = gaps.toSorted((a, b) => a - b);
  const at = (share: number) => `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1)} ms`;
  console.log(`| ${name} | ${at(0.5)} | ${at(0.95)} | ${at(1)} |`);
}

const [executablePath, kept] = process.argv.slice(2);
const dir = kept ?? mkdtempSync(join(tmpdir(), "acervo-explorer-"));
if (!existsSync(join(dir, "acervo.yaml"))) await fillBrain(dir);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const server = spawn(process.execPath, ["dist/acervo.cjs", "serve", "--port", "0", "--dir", dir]);
try {
  const [line] = await once(createInterface(server.stdout), "line");
  const { url, token } = JSON.parse(line);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en-US" });
  await page.goto(`${url}/graph#token=${token}`);
  console.log(await page.getByText(`${ENTITIES.toLocaleString("en")} entities`).textContent());
  await page.getByRole("link", { name: "Service" }).first().waitFor();
  const drag = async (name: string) => {
    await page.locator("canvas").hover();
    await page.mouse.down();
    report(name, await page.evaluate<number[]>(pan));
    await page.mouse.up();
    await page.getByRole("button", { name: "Show everything" }).click();
  };
  report("At rest", await page.evaluate<number[]>(timed('new Event("rest")')));
  report("Zooming in 18 times, and out", await page.evaluate<number[]>(zoom));
  await drag("Panning, all in view");
  await page.getByRole("button", { name: "Zoom in" }).click({ clickCount: 4 });
  await drag("Panning, with relationships and names");
  console.log(`Chromium ${browser.version()}, load average ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await browser.close();
  server.kill();
  await once(server, "close");
  if (!kept) rmSync(dir, { recursive: true, force: true });
}
