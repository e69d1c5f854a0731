interface Rounds<T> {
  running: Promise<unknown>;
  next?: Promise<T> | undefined;
}

/**
 * Lets callers that ask the same thing share one answer, which is never older than their question:
 * those that come during a round all get the next.
 */
export function sharedRounds<T>(): (key: string, ask: () => Promise<T>) => Promise<T> {
  const byKey = new Map<string, Rounds<T>>();
  function start(key: string, ask: () => Promise<T>): Promise<T> {
    const answer = ask();
    const rounds: Rounds<T> = {
      running: Promise.allSettled([answer]).then(() => !rounds.next && byKey.delete(key)),
    };
    byKey.set(key, rounds);
    return answer;
  }
  return (key, ask) => {
    const rounds = byKey.get(key);
    if (!rounds) return start(key, ask);
    rounds.next ??= rounds.running.then(() => start(key, ask));
    return rounds.next;
  };
}
