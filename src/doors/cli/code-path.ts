/** Named by a command whose runs differ in the code that they need, so that the launcher caches each. */
export const codePath: { name?: string } = {};
