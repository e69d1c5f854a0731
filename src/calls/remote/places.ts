import type { Session } from "../../core/access/session.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";
import { send } from "../http/transport.js";
import { connect } from "./connection.js";
import { type CrossingEvidence, crossingEvidence } from "./crossing-evidence.js";
import { digestBrain, packBrain, releaseBrain } from "./pack.js";
import { readRemote } from "./remote-file.js";
import { type UnpackOptions, unpackBrain } from "./unpack.js";

interface Unpacked {
  name: string;
  digest: string;
}

/** One end of a move. */
export interface Place {
  isServer: boolean;
  /** What stands before a brain's name in a project's links. */
  prefix: string;
  pack(name: string): Promise<Uint8Array>;
  unpack(name: string, bundle: Uint8Array, options: UnpackOptions): Promise<Unpacked>;
  digest(name: string, options: { toRemove?: boolean }): Promise<{ digest: string }>;
  release(name: string, digest: string): Promise<{ released: boolean }>;
  evidence(name: string): Promise<{ items: CrossingEvidence[]; total: number }>;
  /** Tells a brain from a later one of its name, where the place can. */
  mark(name: string): Promise<string | undefined>;
}

export const device = (session: Session): Place => ({
  isServer: false,
  prefix: "",
  pack: (name) => packBrain(session, { name }),
  unpack: (name, bundle, options) => unpackBrain(session, { ...options, name, bundle }),
  digest: (name, options) => digestBrain(session, { ...options, name }),
  release: (name, digest) => releaseBrain(session, { name, digest }),
  evidence: (brain) => crossingEvidence(session.with({ brain }), {}),
  mark: (name) => session.workspace.engine.documents.stamp(`${brainFolder(name)}/${BRAIN_FILE}`),
});

export function server(session: Session, remote: string): Place {
  const { api, options } = connect(readRemote(session, remote));
  return {
    isServer: true,
    prefix: `${remote}/`,
    async pack(brain) {
      const blob = (await send(options, "GET", "/api/bundle", { query: { brain } })) as Blob;
      return new Uint8Array(await blob.arrayBuffer());
    },
    async unpack(brain, bundle, given) {
      const body = new FormData();
      body.append("files", new Blob([bundle as Uint8Array<ArrayBuffer>]), "bundle");
      const sending = { query: { ...given, brain }, body };
      return (await send(options, "POST", "/api/upload/bundle", sending)) as Unpacked;
    },
    digest: api.exchange.digest,
    release: api.exchange.release,
    evidence: (brain) => api.brain(brain).transfers.evidence(),
    mark: async () => undefined,
  };
}
