import { AcervoError } from "../../errors.js";
import { countLines } from "../../text/line-count.js";
import { readSimpleYaml } from "../../text/yaml/simple.js";

/** Reads one of the workspace's own YAML files. A simple one loads no parser. */
export async function readYamlFile(text: string, file: string): Promise<Record<string, unknown>> {
  if (!text.split("\n").some((line) => /^[^#]/.test(line.trim()))) return {};
  const simple = readSimpleYaml(text.replace(/^#.*$/gm, ""));
  if (simple) return simple;
  const { readYaml } = await import("../../text/yaml/read.js");
  const reading = readYaml(text);
  if (reading.fault === undefined) return reading.data;
  const line = countLines(text, 0, Math.min(reading.offset, text.length - 1)) + 1;
  throw new AcervoError(
    "configuration",
    `${file} cannot be read at line ${line}: ${reading.fault.replace(/\.$/, "")}.`,
    `Mend line ${line} in an editor, as "key: value" indented with spaces. Acervo leaves the file as it is.`,
  );
}
