/** What a connected client's command opens. It runs before there is a workspace to make a call on. */
export { boundAt } from "../../agents/clients/bindings.js";
