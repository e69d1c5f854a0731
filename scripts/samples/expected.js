/** Files that must be refused, and the reason that each must be given. */
export const refusals = [
  [/(^|\/)LICENSE[^/]*$/, /does not import/],
  [/empty\.docx$/, /empty/],
  [/password\.pdf$/, /password/],
  [/imagemagick-images\.pdf$/, /only pictures/],
  [/Encrypted File\.textbundle\/text\.md$/, /encrypted/],
  [/Trashed file\.textbundle\/text\.md$/, /trash/],
];

/** What an export holds for its own application's use, which is neither text nor attachment. */
export const scaffolding =
  /(^|\/)((info|tags|backup)\.json|site\.css|index\.html|images\/icons\/.*|__MACOSX\/.*|\.[^/]*)$/;

/** Words from the start, middle and end of each PDF, found with another reader (pypdf). */
export const pdfPhrases = {
  "002-trivial-libre-office-writer.pdf": ["eirmod tempor invidunt", "no sea takimata sanctus"],
  "GeoTopo-komprimiert.pdf": [
    "Einführung in die Geometrie und Topologie",
    "geschlossene Wege im allgemeinen nicht geschlossen",
    "Zwischenwertsatz, 107",
  ],
  "habibi.pdf": ["حَبيبي", "habibi"],
  "libreoffice-form.pdf": ["Example for a Form", "Agree to privacy policy"],
  "minimal-document.pdf": ["nonumy eirmod tempor", "At vero eos et accusam"],
  "multicolumn.pdf": [
    "two columns filled with Lorem Ipsum text",
    "Praesent malesuada, diam id pretium elementum",
    "Finland 5.5 338,424 Helsinki",
  ],
  "pdflatex-4-pages.pdf": ["what a printed text will look like", "should match the language"],
  "pdflatex-image.pdf": ["Your Chapter", "At vero eos et accusam"],
};
