import { useParam } from "../../router.js";
import { AgentPage } from "./agent-page.js";
import { Overview } from "./overview.js";
import { RunDialog } from "./run-dialog.js";
import "./agents.css";

export default function AgentsScreen() {
  const [agent] = useParam("agent");
  const [run, setRun] = useParam("run");
  return (
    <>
      {agent ? <AgentPage key={agent} name={agent} /> : <Overview />}
      {run && <RunDialog key={run} runRef={run} onClose={() => setRun(undefined)} />}
    </>
  );
}
