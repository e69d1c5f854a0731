import { EventEmitter, once } from "node:events";
import { PassThrough, type Readable, type Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

/** Well over the largest note, so that too long a text is refused without ending the connection. */
const MESSAGE_BYTES = 32_000_000;

/** A stdio transport that outlives its input. The library's own drops the answers still to come. */
export class DrainingTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #events = new EventEmitter();
  /** Resolves when no more requests will be read. */
  readonly stopped = once(this.#events, "stopped");
  readonly #input: Readable;
  readonly #received = new PassThrough();
  readonly #wire: StdioServerTransport;
  readonly #unanswered = new Set<unknown>();

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#wire = new StdioServerTransport(this.#received, output, {
      maxBufferSize: MESSAGE_BYTES,
    });
  }

  async start(): Promise<void> {
    this.#wire.onerror = (error) => this.onerror?.(error);
    this.#wire.onmessage = (message) => {
      this.#note(message);
      this.onmessage?.(message);
    };
    this.#wire.onclose = () => {
      this.stopReading();
      for (const id of this.#unanswered) this.#settle(id);
      this.onclose?.();
    };
    await this.#wire.start();
    this.#input.on("data", (chunk) => this.#received.write(chunk));
    this.#input.once("end", () => {
      // The last request may lack its line end.
      this.#received.write("\n");
      this.stopReading();
    });
    this.#input.once("error", (error) => {
      this.onerror?.(error);
      this.stopReading();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    try {
      await this.#wire.send(message);
    } finally {
      if (!("method" in message)) this.#settle(message.id);
    }
  }

  close(): Promise<void> {
    return this.#wire.close();
  }

  stopReading(): void {
    this.#input.destroy();
    this.#events.emit("stopped");
  }

  /** Resolves when every request read so far has had its answer. */
  async answered(): Promise<void> {
    await setImmediate();
    while (this.#unanswered.size > 0) await once(this.#events, "settled");
  }

  #note(message: JSONRPCMessage): void {
    if (!("method" in message)) return;
    if (message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
    // A subscription is answered only by closing the connection.
    if ("id" in message && message.method !== "subscriptions/listen") {
      this.#unanswered.add(message.id);
    }
  }

  #settle(id: unknown): void {
    this.#unanswered.delete(id);
    this.#events.emit("settled");
  }
}
