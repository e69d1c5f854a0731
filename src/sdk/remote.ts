import { toAcervoError } from "../errors.js";
import { hasRemotes } from "../remote/lending.js";
import type { RemoteOptions } from "../remote/remotes.js";
import type { Session } from "../workspace/session.js";

export function remoteApi(session: Session) {
  const remotes = () => import("../remote/remotes.js");
  return {
    remote: {
      /** Connects this device to a team server, with a token or by an invitation link as `url`. */
      add: async (name: string, url: string, options: RemoteOptions = {}) =>
        (await remotes()).addRemote(session, { ...options, name, url }),
      /** Each server, with its counts or the reason why it gave no answer. */
      list: async () => (await remotes()).listRemotes(session, {}),
      /** Forgets a server and its token. Nothing on it changes. */
      remove: async (name: string) => (await remotes()).removeRemote(session, { name }),
    },
  };
}

type Method = (...args: unknown[]) => unknown;

/** These concern this device, whatever brain is named. */
const DEVICE_CALLS =
  /^(keepCurrent|sync|doctor|onChange|config|agents|folders\.(watch|browse)|kb\.(list|create)|brains\.(create|push|pull))$/;

async function placed(session: Session, name: string, args: unknown[], method: Method) {
  try {
    const { dispatch } = await import("../remote/dispatch.js");
    return await dispatch({ session, name, args, local: async () => method(...args) });
  } catch (error) {
    throw toAcervoError(error);
  }
}

async function* streamed(reply: () => Promise<unknown>) {
  yield* (await reply()) as AsyncIterable<unknown>;
}

/** The same calls, made on a remote when their brain or ref is there. Without one, nothing loads. */
export function withRemotes<Api extends object>(session: Session, api: Api, prefix = ""): Api {
  const entries = Object.entries(api).map(([key, value]) => {
    const name = prefix + key;
    if (DEVICE_CALLS.test(name)) return [key, value];
    if (typeof value !== "function") return [key, withRemotes(session, value, `${name}.`)];
    const method: Method = (...args) => {
      if (!hasRemotes(session)) return value(...args);
      const reply = () => placed(session, name, args, value);
      return name === "askStream" ? streamed(reply) : reply();
    };
    return [key, method];
  });
  return Object.fromEntries(entries);
}
