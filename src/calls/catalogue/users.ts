import { call } from "../row.js";

const users = () => import("../../admin/users/users.js");

export const userCalls = {
  users: {
    /** The end users of whom anything is held, in no meaningful order. */
    list: call("GET /api/users", users, "listUsers"),
    /** All that is held on one of them. */
    export: call("GET /api/users/export id", users, "exportUser", { heavy: true }),
    /** Removes all that is held on one of them, and ends their tokens. */
    delete: call("DELETE /api/users id", users, "deleteUser"),
  },
};

/** The calls, and groups of them, that can be made for an end user. */
const FOR_USERS = new Set(
  `search context ask askStream show links related follow forget sync status import attachment
   memories facts notes conversations actions tasks review entities communities
   graph.path graph.export graph.graphml brains.list agents.remember memoryFiles`.split(/\s+/),
);

export const isForUsers = (name: string) =>
  FOR_USERS.has(name) || FOR_USERS.has(name.split(".")[0] ?? "");
