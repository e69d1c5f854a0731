export type Lines = [first: number, last: number];

interface FileRef {
  path: string;
  lines?: Lines | undefined;
  /** Of a PDF. */
  page?: number | undefined;
}

export function parseFileRef(id: string): FileRef {
  const page = /(?<=\.pdf)#page=(\d+)$/i.exec(id);
  if (page) return { path: id.slice(0, page.index), page: Number(page[1]) };
  const range = /#L(\d+)(?:-L?(\d+))?$/i.exec(id);
  if (!range) return { path: id };
  return {
    path: id.slice(0, range.index),
    lines: [Number(range[1]), Number(range[2] ?? range[1])],
  };
}

export function writeFileRef({ path, lines, page }: FileRef): string {
  if (page !== undefined) return `file:${path}#page=${page}`;
  if (!lines) return `file:${path}`;
  return `file:${path}#L${lines[0]}${lines[1] === lines[0] ? "" : `-${lines[1]}`}`;
}
