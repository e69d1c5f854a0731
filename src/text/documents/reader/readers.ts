import type { Read, Reader } from "../documents.js";

const readers: Record<Reader, Read> = {
  pdf: async (job, progress) => (await import("../pdf/pdf.js")).convertPdf(job, progress),
  picture: async (job, progress) => (await import("../picture.js")).convertPicture(job, progress),
  office: async (job) => (await import("../office/office.js")).convertOffice(job),
  workbook: async (job) => (await import("../office/workbook.js")).convertWorkbook(job),
  notebook: async (job) => (await import("../notebook.js")).convertNotebook(job),
  mail: async (job, progress) => (await import("../mail.js")).convertMail(job, progress, readHere),
};

/** Nothing here bounds memory or time: only the process apart calls it. */
export const readHere: Read = (job, progress) => readers[job.reader](job, progress);
