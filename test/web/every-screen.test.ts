import { join } from "node:path";
import { expect } from "vitest";
import { browserTest, openApp, sizes } from "../support/browser.js";
import { chat } from "../support/hooks.js";
import { repository, tempFolder, writeFile } from "../support/workspace.js";

const SCREENS = [
  ...["start", "review", "search?q=factura", "chat", "brains", "notes", "knowledge", "graph"],
  ...["agents", "history", "users", "indexes", "indexes?tab=health", "team", "team?tab=tokens"],
  ...["general", "models", "agents", "servers", "checks"].map((tab) => `settings?tab=${tab}`),
];
const WHEN_FILLED = [
  ...["memories", "facts", "actions"].map((tab) => `brains?brain=acme&tab=${tab}`),
  ...["communities", "tidy"].map((tab) => `graph?brain=acme&tab=${tab}`),
  ...["brief", "runs", "settings"].map((tab) => `agents?agent=claude-code&tab=${tab}`),
  "search?q=factura&brain=archivo",
];

/** All of it is in Spanish, so that any English on a screen is Acervo's own. */
async function fill({ api, cli, dir }) {
  await api.brains.create("acme", { description: "Cliente desde 2024" });
  await api.brains.create("archivo", { recall: "never" });
  const acme = api.brain("acme");
  const note = await acme.notes.add({ title: "Contrato", text: "Cada factura vence en 30 días." });
  const entities = [{ name: "Acme" }, { name: "Ana" }];
  const relationships = [{ source: "Ana", type: "DIRIGE", target: "Acme" }];
  for (const category of ["pagos", "cobros"])
    await acme.memories.add({
      text: "Acme paga cada factura tarde.",
      category,
      entities,
      relationships,
      evidence: [note.ref],
      tags: ["dinero"],
    });
  await acme.memories.add({
    text: "Ana firma todo.",
    category: "gente",
    entities: [{ name: "Acme Inc." }],
  });
  await acme.facts.add({ text: "Subimos la tarifa a 900.", type: "decision" });
  await acme.actions.propose({
    kind: "correo",
    reason: "Reclamar la factura",
    payload: { a: "Ana" },
  });
  await acme.consolidate();
  await api.kb.create("manual");
  await api.brain("manual").articles.add({ title: "Vacaciones", text: "Veinte días." });
  const folder = tempFolder();
  writeFile(folder, "roto.pdf", "nada");
  writeFile(folder, "plan.md", "Un plan.");
  await acme.folders.add(folder);
  await cli.text(["--user-id", "ana@example.com", "remember", "Prefiere el té."]);
  const send = chat(dir, repository(), "uno");
  await send("SessionStart", { source: "startup" });
  await send("UserPromptSubmit", { prompt: "Publica la versión" });
}

/** Runs in the page: controls that pass the screen's edge, and selects too narrow for a choice. */
function cutOff() {
  const pen = document.createElement("canvas").getContext("2d");
  const controls = document.querySelectorAll(
    "main :is(select, button, input, a, [role=tab], h1, h2)",
  );
  return [...controls].flatMap((control) => {
    const { left, right, width } = control.getBoundingClientRect();
    if (width <= 1 || !control.checkVisibility()) return [];
    const { font, paddingLeft, paddingRight } = getComputedStyle(control);
    pen.font = font;
    const room = width - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    const choices = [...(control.options ?? [])].map(({ text }) => text);
    if (left < 0 || right > innerWidth) return [control.textContent];
    return choices.filter((choice) => pen.measureText(choice).width > room + 1);
  });
}

const ENGLISH = /^.*\b(the|is|are|and|was|not|its|with|of|to|for|it|from|been)\b.*$/gim;
const RAW_REF = /\b(?:memory|fact|note|article|proposal|run|task|action):[a-z\d]{10}\b/g;

// ACERVO_TEST_SHOTS names a folder for a screenshot of each.
for (const [locale, size] of [
  ["es-ES", "narrow"],
  ["en-US", "wide"],
]) {
  browserTest(
    `no screen is cut off, shows a raw ref or mixes languages (${locale}, ${size})`,
    async () => {
      const app = await openApp({ locale, viewport: sizes[size] });
      const { page, visit } = app;
      const faults = [];
      async function look(state, screen) {
        await visit(`/${screen}`);
        await page.waitForTimeout(300);
        await page.waitForFunction(() => !document.querySelector("main .skeleton"));
        const text = await page.getByRole("main").innerText();
        const foreign = locale === "es-ES" ? text.match(ENGLISH) : [];
        const found = [await page.evaluate(cutOff), foreign ?? [], text.match(RAW_REF) ?? []];
        faults.push(...found.flat().map((fault) => `${state} ${screen}: ${fault}`));
        const shots = process.env.ACERVO_TEST_SHOTS;
        if (shots)
          await page.screenshot({
            path: join(shots, `${size}-${state}-${screen.replace(/\W+/g, "-")}.png`),
          });
      }
      if (size === "narrow") for (const screen of SCREENS) await look("empty", screen);
      await fill(app);
      for (const screen of [...SCREENS, ...WHEN_FILLED]) await look("filled", screen);
      expect(faults).toEqual([]);
    },
  );
}
