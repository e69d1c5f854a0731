import { readdirSync, readFileSync } from "node:fs";
import { isRequired, nameOf, ownerOf } from "./lines.js";

const FOR_CONTRIBUTORS = /(?:architecture|benchmarks|internals)\.md$/;
const CODE = /^```[\s\S]*?^```$|`[^`\n]+`/gm;
const HELP = /^```text\nUsage: (acervo(?: [a-z][\w-]*)*)[\s\S]*?^```$/m;

const at = (path) => new URL(`../../${path}`, import.meta.url);
const camelCase = (name) => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
const callOf = (command) => camelCase(command.split(" ").slice(1).join("."));

/** Each section of the user docs: a command's help, or else what it writes as code. */
function sections() {
  const guides = readdirSync(at("docs"), { recursive: true }).map((name) => `docs/${name}`);
  return ["README.md", ...guides]
    .filter((path) => path.endsWith(".md") && !FOR_CONTRIBUTORS.test(path))
    .flatMap((path) => readFileSync(at(path), "utf8").split(/^#{2,} /m))
    .map((text) => {
      const [help, command] = HELP.exec(text) ?? [];
      const code = help ?? text.match(CODE)?.join("\n") ?? "";
      const words = new Set(code.match(/\w+/g));
      return { heading: text.split("\n", 1)[0], command, code, words };
    });
}

/** The SDK mirrors the CLI: --as-of is `asOf`, and --tag is `tags`. */
function fieldsIn(help) {
  const names = help.match(/(?<=^ {2}(?:(?:-\w, )?--)?)[a-z][\w-]*/gm).map(camelCase);
  return names.flatMap((name) => [name, `${name}s`, name.replace(/y$/, "ies")]);
}

/** The help of a call's command. One such as `kb.crawl` has none, and is an option in its area. */
function helpsOf(call, all) {
  const helps = all.filter(({ command }) => command);
  const own = helps.filter(({ command }) => callOf(command) === call);
  const area = call.split(".")[0];
  return own.length > 0 ? own : helps.filter(({ command }) => command.split(" ")[1] === area);
}

/** For each kind of line, whether the docs show its owner and the names under that. */
function rules(all, surface) {
  const has = ({ words }, names) => names.every((name) => words.has(name.replace("?", "")));
  const anywhere = (name) => all.some((section) => has(section, [name]));
  function together(owner, names) {
    const named = new RegExp(`(?<![\\w-])${owner}(?![\\w/-])`);
    return all.some((one) => !one.command && named.test(one.code) && has(one, names));
  }
  return {
    bin: anywhere,
    package: (entry, names) => together(entry, []) && names.every(anywhere),
    cli: (owner, [name = ""]) =>
      all.some(
        ({ command, code }) =>
          command === owner && (name.startsWith("<") || code.includes(name.replace(" VALUE", ""))),
      ),
    // The docs send readers to the package's types for the calls, and to /openapi.json for their routes.
    sdk: (call, [field]) =>
      !field ||
      together(call, [field]) ||
      helpsOf(call, all).some(({ code }) => fieldsIn(code).includes(field)),
    route: (call) => surface.includes(`sdk: ${call}`),
    // Prose does not say plainly enough which call gives a field, so these are listed by hand.
    reply: () => false,
    mcp: (tool, names) => all.some((one) => one.heading === tool && has(one, names)),
    http: (route, names) => together(route, names),
    setting: (key) => all.some(({ code }) => code.includes(key)),
    env: anywhere,
    error: anywhere,
  };
}

/** The lines of a surface that are `frozen` or in the user docs, and the inputs that those require. */
export function documented(surface, frozen) {
  const shows = rules(sections(), surface);
  const promised = new Set(frozen.map(nameOf));
  for (const line of surface.map(nameOf)) {
    const [kind, owner, ...names] = line.split(": ");
    if (shows[kind](owner, names)) promised.add(line);
  }
  return surface.filter(
    (line) => promised.has(nameOf(line)) || (isRequired(line) && promised.has(ownerOf(line))),
  );
}
