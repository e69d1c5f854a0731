const signals = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

/** Keeps the process alive until a signal. A second one finds no listener, and so ends it at once. */
export function untilSignal(): Promise<void> {
  return new Promise((resolve) => {
    const alive = setInterval(() => {}, 2 ** 30);
    const stop = () => {
      clearInterval(alive);
      for (const signal of signals) process.off(signal, stop);
      resolve();
    };
    for (const signal of signals) process.on(signal, stop);
  });
}
