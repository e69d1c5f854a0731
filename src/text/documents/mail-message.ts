import { createRequire } from "node:module";
import PostalMime, { type Address } from "postal-mime";
import { decodeDocument, isEncoding } from "../decode.js";

export interface MailMessage {
  subject: string;
  headers: Record<"From" | "To" | "Cc" | "Date", string>;
  sent: number;
  html?: string | undefined;
  text?: string | undefined;
  /** `id` is what the HTML calls a picture that it shows. */
  files: { name: string; bytes: Uint8Array; id?: string | undefined }[];
  leftOut: string[];
}

const person = (name = "", address = "") =>
  name && address && name !== address ? `${name} (${address})` : name || address;

const people = (list: (Address | undefined)[] = []) =>
  list
    .flatMap((one) => one?.group ?? one ?? [])
    .map(({ name, address }) => person(name, address))
    .join(", ");

const UNNAMED: Record<string, string> = { "message/rfc822": "eml", "text/plain": "txt" };

export async function parseInternetMail(bytes: Uint8Array): Promise<MailMessage> {
  const mail = await PostalMime.parse(bytes, { rfc822Attachments: true });
  if (!mail.from && !mail.subject && !mail.date)
    throw new Error("it has no sender, subject or date");
  const written = mail.headers.find(({ key }) => key === "date")?.value ?? "";
  return {
    subject: mail.subject ?? "",
    headers: { From: people([mail.from]), To: people(mail.to), Cc: people(mail.cc), Date: written },
    sent: Date.parse(mail.date ?? ""),
    html: mail.html,
    text: mail.text,
    files: mail.attachments.map(({ filename, mimeType, content, contentId }, at) => ({
      name: filename ?? `attachment-${at + 1}.${UNNAMED[mimeType] ?? /\w*$/.exec(mimeType)?.[0]}`,
      bytes: typeof content === "string" ? Buffer.from(content) : new Uint8Array(content),
      id: contentId?.replace(/^<|>$/g, ""),
    })),
    leftOut: [],
  };
}

export function parseOutlookMail(bytes: Uint8Array): MailMessage {
  const { default: MsgReader }: typeof import("@kenjiuno/msgreader") = createRequire(
    import.meta.url,
  )("@kenjiuno/msgreader");
  const open = () => new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const { error, messageCodepage = 1252, internetCodepage } = open().getFileData();
  if (error) throw new Error(error);
  const reader = open();
  const codePage = (number?: number) => [`cp${number}`].find(isEncoding);
  reader.parserConfig = { ansiEncoding: codePage(messageCodepage) ?? "cp1252" };
  const mail = reader.getFileData();
  const recipients = (type: string) =>
    (mail.recipients ?? [])
      .filter(({ recipType = "to" }) => recipType === type)
      .map(({ name, smtpAddress, email }) => person(name, smtpAddress ?? email))
      .join(", ");
  const date = mail.clientSubmitTime ?? mail.messageDeliveryTime ?? "";
  const stated = codePage(internetCodepage);
  const encoding = stated ? { name: stated, unlessUnicode: true } : undefined;
  const html = mail.bodyHtml ?? (mail.html && decodeDocument(mail.html, encoding).text);
  return {
    subject: mail.subject ?? "",
    headers: {
      From: person(mail.senderName, mail.senderSmtpAddress ?? mail.senderEmail),
      To: recipients("to"),
      Cc: recipients("cc"),
      Date: date,
    },
    sent: Date.parse(date),
    html,
    text: mail.body,
    files: (mail.attachments ?? []).map((attachment, at) => {
      const { fileName, content } = reader.getAttachment(attachment);
      return {
        name: fileName || `attachment-${at + 1}`,
        bytes: content,
        id: attachment.pidContentId,
      };
    }),
    leftOut:
      mail.compressedRtf && !html && !mail.body
        ? ["its text, which is in Outlook's rich text"]
        : [],
  };
}
