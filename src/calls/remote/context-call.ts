import { contextCall } from "../../agents/context/context.js";
import { withRemotes } from "./with-remotes.js";

export const buildContext = contextCall(withRemotes);
