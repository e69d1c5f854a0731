/** How long one job may keep the thread from all others. */
const TURN_MS = 20;

let turnEnds: number | undefined;

/** Lets other work run if this job has had its turn. Await it between the steps of a long one. */
export async function takeTurns(): Promise<void> {
  if (turnEnds === undefined) {
    turnEnds = performance.now() + TURN_MS;
    setImmediate(() => {
      turnEnds = undefined;
    });
  } else if (performance.now() > turnEnds) await new Promise(setImmediate);
}
