import { expect, test } from "vitest";
import { openWorkspace } from "../support/workspace.js";
import { definedCommands } from "./commands.js";
import { nameOf, ownerOf } from "./lines.js";
import { mcpLines, sdkLines } from "./surface.js";

const namesUnder = (surface, owner) =>
  surface.filter((line) => ownerOf(line) === owner).map((line) => nameOf(line).split(": ").at(-1));
const fieldsOf = (surface, calls) => calls.flatMap((call) => namesUnder(surface, `sdk: ${call}`));

/** The commands that make other calls than the one of their name. */
const callsOfCommand = {
  remember: ["memories.add"],
  recall: ["search"],
  review: ["review.list", "review.decide", "review.mend", "review.undo"],
  show: ["show", "related"],
  distill: ["distill", "distillation.readEnded"],
  "distill.settings": ["distillation.settings"],
  ask: ["ask", "askStream"],
  connect: ["connect", "connections.list"],
  import: ["import", "kb.crawl"],
  "kb.import": ["kb.import", "kb.crawl"],
  "notes.replace": ["import"],
  "notes.remove-version": ["notes.removeVersion"],
  "articles.replace": ["import"],
  "articles.remove-version": ["articles.removeVersion"],
  "articles.publish": ["articles.publish", "articles.publishAll"],
  "graph.export": ["graph.export", "graph.graphml", "graph.save"],
  "graph.extract": ["graph.extract", "graph.estimate"],
};

const callsOfTool = {
  search: ["search"],
  read: ["show"],
  links: ["links"],
  remember: ["memories.add", "facts.add"],
  forget: ["forget"],
  propose_action: ["actions.propose"],
  list_brains: ["brains.list"],
  context: ["context"],
};

/** Each difference that is meant, and why. */
const exceptions = [
  [/^no call: (init|serve|mcp|chat)$/, "`open` creates, and these others are doors themselves"],
  [/^no command: (chats\.\w+|folders\.browse|follow|attachment|me)$/, "For chat and the web app"],
  [
    /^no command: (history\.add|memoryFiles\.run|keepCurrent|onChange)$/,
    "For programs that stay up",
  ],
  [
    /^no command: (brain|as|dir|agent|user|userId|close)$/,
    "Options of every command, and its exit",
  ],
  [
    /^no (command: (titles|stopImports|chatModel\.\w+)|option: users\.list id)$/,
    "For the web app. A terminal has `show`, Ctrl+C, `config set` and `users export`",
  ],
  [/^no command: \w+\.addMany$/, "For programs. A person imports a file"],
  [/^no field: \S+ --yes$/, "The SDK never asks"],
  [
    /^no field: \S+ --(crawl|all|list|accept-all|reject-all|mend|undo|ended)$/,
    "They choose among the calls",
  ],
  [/^no field: graph\.extract --dry-run$/, "It chooses `graph.estimate`"],
  [/^no field: (notes|articles)\.\w+ --file$/, "It reads the text"],
  [/^no field: (kb\.)?import --keep-(both|original)$/, "They set `onSimilar` and `keepOriginals`"],
  [/^no option: ((kb\.)?import versionOf|\w+\.replace \w+)$/, "`replace` imports over one ref"],
  [/^no field: conversations\.add --(speaker|text|at|message-id)$/, "They make one message"],
  [/^no field: folders\.\w+ --no-vectors$/, "Without it, the command also calls `sync`"],
  [/^no field: (dis)?connect --user$/, "Short for --scope user"],
  [
    /^no field: tool (read refs|read offset|\w+ ref|remember store|\w+ brain)$/,
    "They choose a call, or page",
  ],
  [
    /^no option: \S+ (brains?|dir|agent|userId|on[A-Z]\w+|signal)$/,
    "Every command has these, or does it",
  ],
  [
    /^no option: (?!memories)\w+\.list (kind|tags|category|pinned|metadata)$/,
    "That type never has them",
  ],
  [/^no option: (memories\.search (types|history|source)|recall mode)$/, "The name settles them"],
  [/^no option: (\S+ (base|seen)|review ref)$/, "For a screen, whose copy may be out of date"],
  [/^no option: \S+ origin$/, "For uploads"],
  [/^no option: import draft$/, "Only `kb import` leaves articles unpublished"],
  [
    /^no (command: transfers\.\w+|option: \S+ (keep|redact)Secrets)$/,
    "The command asks about each",
  ],
  [/^no (command: config\.update|option: brains\.rename description)$/, "For forms"],
  [/^no option: context project$/, "The command goes by the folder that it runs in"],
  [/^no option: sync summaries$/, "The command always asks for them"],
  [/^no option: (hook|agents\.import) \w+$/, "They are read from stdin or the file"],
];

const leavesOf = (command, name = command.name()) =>
  command.commands.length === 0
    ? [{ name, command }]
    : [
        ...(name in callsOfCommand ? [{ name, command }] : []),
        ...command.commands.flatMap((child) => leavesOf(child, `${name}.${child.name()}`)),
      ];

/** An option that can be repeated may be a field in the plural. */
const spellings = (name) => [name, `${name}s`, name.replace(/y$/, "ies")];
const repeatsArgument = (option) => option.description.includes("as an option");

function optionDifferences(name, command, fields) {
  const isField = (option) => spellings(option.attributeName()).some((one) => fields.includes(one));
  const offered = [
    ...command.options.flatMap((option) => spellings(option.attributeName())),
    ...command.registeredArguments.map((argument) => argument.name()),
  ];
  const strays = command.options.filter((option) => !isField(option) && !repeatsArgument(option));
  return [
    ...strays.map(({ long }) => `no field: ${name} ${long}`),
    ...fields.filter((one) => !offered.includes(one)).map((one) => `no option: ${name} ${one}`),
  ];
}

async function commandDifferences(surface) {
  const sdkCalls = namesUnder(surface, "sdk").filter((call) => call !== "open");
  const leaves = (await definedCommands()).flatMap((command) => leavesOf(command));
  const callsOf = (name) => callsOfCommand[name] ?? [name];
  const made = leaves.flatMap(({ name }) => callsOf(name));
  return [
    ...sdkCalls.filter((call) => !made.includes(call)).map((call) => `no command: ${call}`),
    ...leaves.flatMap(({ name, command }) =>
      callsOf(name).every((call) => sdkCalls.includes(call))
        ? optionDifferences(name, command, fieldsOf(surface, callsOf(name)))
        : [`no call: ${name}`],
    ),
  ];
}

const toolDifferences = (surface) =>
  namesUnder(surface, "mcp").flatMap((tool) => {
    const fields = fieldsOf(surface, callsOfTool[tool]);
    const strays = namesUnder(surface, `mcp: ${tool}`).filter((one) => !fields.includes(one));
    return strays.map((one) => `no field: tool ${tool} ${one}`);
  });

test("commands, MCP tools and SDK calls have the same names, but for the exceptions", async () => {
  const acervo = await openWorkspace();
  const surface = [...(await mcpLines(acervo.dir)), ...sdkLines(acervo)];
  const found = [...(await commandDifferences(surface)), ...toolDifferences(surface)];
  expect(found.filter((one) => !exceptions.some(([pattern]) => pattern.test(one)))).toEqual([]);
  const unused = exceptions.filter(([pattern]) => !found.some((one) => pattern.test(one)));
  expect(unused).toEqual([]);
});
