import { hookCall } from "../hooks/hook.js";
import { withRemotes } from "./with-remotes.js";

export const handleHook = hookCall(withRemotes);
