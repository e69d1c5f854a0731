import { type PDFiumDocument, PDFiumLibrary } from "@hyzyla/pdfium";

const DOTS_PER_POINT = 250 / 72;
const MOST_DOTS = 4000;

let library: Promise<PDFiumLibrary> | undefined;

/** What PDF.js cannot do without a canvas: say what a page draws, and draw it. */
export class PagePictures {
  readonly #document: PDFiumDocument;

  private constructor(document: PDFiumDocument) {
    this.#document = document;
  }

  /** Undefined for a damaged file that only PDF.js can read. */
  static async open(bytes: Uint8Array): Promise<PagePictures | undefined> {
    library ??= PDFiumLibrary.init();
    const loading = (await library).loadDocument(bytes);
    return loading.then(
      (document) => new PagePictures(document),
      () => undefined,
    );
  }

  /** The kinds of thing on a page: "text", "path", "image", "shading" or "form". */
  kindsOn(number: number): Set<string> {
    const page = this.#document.getPage(number - 1);
    const kinds = new Set([...page.objects()].map(({ type }) => type));
    // biome-ignore lint/complexity/useLiteralKeys: the library closes a page only after drawing it
    page["module"]._FPDF_ClosePage(page["pageIdx"]);
    return kinds;
  }

  /** As a greyscale picture in the PGM format. */
  async draw(number: number): Promise<Uint8Array> {
    const page = this.#document.getPage(number - 1);
    const { originalWidth, originalHeight } = page.getOriginalSize();
    const scale = Math.min(DOTS_PER_POINT, MOST_DOTS / Math.max(originalWidth, originalHeight));
    const { width, height, data } = await page.render({
      scale,
      render: "bitmap",
      colorSpace: "Gray",
    });
    return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);
  }

  close(): void {
    this.#document.destroy();
  }
}
