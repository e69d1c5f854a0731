import type { ClientName } from "../connect/clients.js";
import type { ConnectOptions, DisconnectOptions } from "../connect/connect.js";
import type { Session } from "../workspace/session.js";

export function connectionsApi(session: Session) {
  const connect = () => import("../connect/connect.js");
  return {
    /** Registers the MCP server, the skill and the hooks with a client. */
    connect: async (client: ClientName, options: ConnectOptions = {}) =>
      (await connect()).connectClient(session, { ...options, client }),
    /** Takes them out again, and leaves the rest of the client's files. */
    disconnect: async (client: ClientName, options: DisconnectOptions = {}) =>
      (await connect()).disconnectClient(session, { ...options, client }),
    connections: {
      /** Every client, for the project and the user, with the state of its connection. */
      list: async () => (await import("../connect/connections.js")).listConnections(session, {}),
    },
  };
}
