export const fileName = (path: string) =>
  path.split(/[\\/]/).findLast((part) => part !== "") ?? path;
