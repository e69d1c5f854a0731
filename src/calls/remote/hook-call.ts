import { hookCall } from "../../agents/hooks/hook.js";
import { withRemotes } from "./with-remotes.js";

export const handleHook = hookCall(withRemotes);
