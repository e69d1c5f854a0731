import { createRequire } from "node:module";
import { AcervoError } from "../errors.js";

/** The part of onnxruntime-node in use. Version 1.17.0 ships no types. */
interface Runtime {
  Tensor: new (type: "float32", data: Float32Array, dimensions: number[]) => unknown;
  InferenceSession: {
    create(
      path: string,
      options: object,
    ): Promise<{
      run(inputs: { tokens: unknown }): Promise<{ vector: { data: Float32Array } }>;
      release(): Promise<void>;
    }>;
  };
}

interface OnnxSession {
  /** Blocks the thread while it runs. */
  run(tokens: Float32Array, width: number): Promise<Float32Array>;
  close(): Promise<void>;
}

/** The addon does not load here. It loads once in a process, so a fresh process may do better. */
export class RuntimeUnavailable extends AcervoError {
  constructor(cause: unknown) {
    const [reason] = String(cause).split("\n");
    const message = `The ONNX runtime does not load on this system (${reason}).`;
    const hint = "Use an OpenAI-compatible embedding endpoint, or set ACERVO_EMBEDDINGS=off.";
    super("configuration", message, hint, { cause });
  }
}

const sessionOptions = {
  interOpNumThreads: 1,
  // The graph is written already fused, and every text has another length.
  graphOptimizationLevel: "disabled",
  enableMemPattern: false,
  // Faults arrive as exceptions. The runtime's own log would write over the caller's terminal.
  logSeverityLevel: 4,
};

export async function openSession(path: string, threads = 1): Promise<OnnxSession> {
  const { InferenceSession, Tensor } = loadRuntime();
  const session = await InferenceSession.create(path, {
    ...sessionOptions,
    intraOpNumThreads: threads,
  });
  return {
    async run(tokens, width) {
      const input = new Tensor("float32", tokens, [1, tokens.length / width, width]);
      return (await session.run({ tokens: input })).vector.data;
    },
    close: () => session.release(),
  };
}

function loadRuntime(): Runtime {
  try {
    return createRequire(import.meta.url)("onnxruntime-node");
  } catch (error) {
    throw new RuntimeUnavailable(error);
  }
}
