import { DEFAULT_MODEL } from "../../models/embeddings.js";
import { chunkBounds, chunkStrategies, defaultChunking } from "../../text/chunks/chunking.js";

interface SettingDefinition {
  description: string;
  default: string | null;
  /** What a good value is, as it follows "must be". */
  expected: string;
  /** The value in its one spelling, or undefined if it is no good. */
  read(text: string): string | undefined;
}

const matching = (pattern: RegExp) => (text: string) => (pattern.test(text) ? text : undefined);

export const meansOff = (text: string) => /^(off|false|no|none|0)$/i.test(text.trim());

function readSwitch(text: string): string | undefined {
  if (meansOff(text)) return "false";
  return /^(on|true|yes|1)$/i.test(text) ? "true" : undefined;
}

function readUrl(text: string): string | undefined {
  if (!/^https?:\/\/\S{1,2000}$/i.test(text) || !URL.canParse(text)) return undefined;
  const { username, password, searchParams } = new URL(text);
  const holdsKey = [...searchParams.keys()].some((name) =>
    /key|token|secret|passw|auth|^sig|^code$/i.test(name),
  );
  return username || password || holdsKey ? undefined : text;
}

function chunkNumber(name: "size" | "overlap", description: string) {
  const { least, most } = chunkBounds[name];
  return {
    description,
    default: String(defaultChunking[name]),
    expected: `a whole number from ${least} to ${most}`,
    read(text: string) {
      const value = Number(text);
      return /^\d+$/.test(text) && value >= least && value <= most ? String(value) : undefined;
    },
  };
}

const brainLimit = (description: string) => ({
  description,
  default: null,
  expected: "a whole number of 0 or more",
  read: matching(/^(0|[1-9]\d{0,8})$/),
});

export const settingDefinitions = {
  person: {
    description: "The name under which your records and decisions are filed.",
    default: "owner",
    expected: "a name on one line, of at most 200 characters",
    read: matching(/^\P{Cc}{1,200}$/u),
  },
  "embeddings.provider": {
    description: "What makes vectors: local, openai (any compatible endpoint) or off.",
    default: "local",
    expected: "local, openai or off",
    read: (text) => (meansOff(text) ? "off" : matching(/^(local|openai)$/)(text.toLowerCase())),
  },
  "embeddings.model": {
    description: "A model's name on Hugging Face, a model's folder, or the endpoint's model.",
    default: DEFAULT_MODEL,
    expected: "a model's name or folder, on one line",
    read: matching(/^\P{Cc}{1,2000}$/u),
  },
  "embeddings.url": {
    description: "The endpoint's address, such as http://localhost:11434/v1.",
    default: null,
    expected: "an http or https address that holds no user name, password or key",
    read: readUrl,
  },
  "embeddings.apiKeyEnv": {
    description: "The name of the environment variable that holds the endpoint's key.",
    default: null,
    expected: "the name of an environment variable, such as OPENAI_API_KEY",
    read: matching(/^[A-Za-z_]\w{0,199}$/),
  },
  "chat.provider": {
    description: "How the chat model is reached: openai-compatible, anthropic or off.",
    default: "openai-compatible",
    expected: "openai-compatible, anthropic or off",
    read(text) {
      const name = text.toLowerCase().replace(/^openai$/, "openai-compatible");
      return meansOff(text) ? "off" : matching(/^(openai-compatible|anthropic)$/)(name);
    },
  },
  "chat.model": {
    description: "The chat model's name, as its endpoint knows it.",
    default: null,
    expected: "a model's name, on one line",
    read: matching(/^\P{Cc}{1,2000}$/u),
  },
  "chat.url": {
    description: "The chat endpoint's address, such as http://localhost:11434/v1.",
    default: null,
    expected: "an http or https address that holds no user name, password or key",
    read: readUrl,
  },
  "chat.apiKeyEnv": {
    description: "The name of the environment variable that holds the chat endpoint's key.",
    default: null,
    expected: "the name of an environment variable, such as OPENAI_API_KEY",
    read: matching(/^[A-Za-z_]\w{0,199}$/),
  },
  "chat.tools": {
    description: "Whether the chat model can call tools. If not, Acervo searches first.",
    default: "true",
    expected: "true or false",
    read: readSwitch,
  },
  "chat.timeout": {
    description: "How many seconds the assistant waits for a silent chat model.",
    default: "120",
    expected: "a whole number from 1 to 300",
    read: (text) => (Number(text) <= 300 ? matching(/^[1-9]\d*$/)(text) : undefined),
  },
  "chat.summaries": {
    description: "Whether the chat model writes each brain's summary of contents.",
    default: "true",
    expected: "true or false",
    read: readSwitch,
  },
  "chunking.strategy": {
    description: "Where prose is cut: by structure, by meaning, or at a fixed size.",
    default: defaultChunking.strategy,
    expected: "structure, meaning or fixed",
    read: (text) => chunkStrategies.find((strategy) => strategy === text.toLowerCase()),
  },
  "chunking.size": chunkNumber("size", "The most characters in a chunk of prose."),
  "chunking.overlap": chunkNumber("overlap", "How many characters a chunk repeats of the last."),
  "crawl.allowPrivate": {
    description: "Whether a crawl that is limited to public addresses may reach private ones too.",
    default: "false",
    expected: "true or false",
    read: readSwitch,
  },
  "limits.brains": brainLimit("The most workspace brains, `default` among them."),
  "limits.brainsPerMember": brainLimit("The most personal brains that each person may have."),
  "tokens.rateLimit": {
    description: "How many requests a minute each token may make of a server. 0 is any number.",
    default: "6000",
    expected: "a whole number of at most 9 digits",
    read: matching(/^(0|[1-9]\d{0,8})$/),
  },
  "hooks.remind": {
    description: "Whether an agent that worked and saved nothing is asked, once a chat, to save.",
    default: "true",
    expected: "true or false",
    read: readSwitch,
  },
} satisfies Record<string, SettingDefinition>;

export type SettingKey = keyof typeof settingDefinitions;

export const settingKeys = Object.keys(settingDefinitions) as SettingKey[];

/** `api_key_env` and `ApiKeyEnv` are one key. */
export const plainKey = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");

export const settingKey = (written: string) =>
  settingKeys.find((key) => plainKey(key) === plainKey(written));

const shorthands = new Map<string, SettingKey>([
  ["embeddings", "embeddings.provider"],
  ["chat", "chat.provider"],
  ["chunking", "chunking.strategy"],
  ["crawl", "crawl.allowPrivate"],
  ["hooks", "hooks.remind"],
  ["tokens", "tokens.rateLimit"],
  ["limits", "limits.brains"],
]);

/** The key that a section stands for when it is given a value, as in `embeddings: off`. */
export const shorthandOf = (section: string) => shorthands.get(plainKey(section));
