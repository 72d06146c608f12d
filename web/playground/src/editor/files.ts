/** A scene's text on its way in and out: as a file, or packed into a link. */

import { element } from "../ui/dom.ts";

const MOST_BYTES = 2_000_000;
const TOO_LARGE = "is over 2 MB, which is more than the editor opens.";

/** Takes UTF-8, and UTF-16 in either order, with or without a byte-order mark. */
export async function readFile(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} ${TOO_LARGE}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  const encoding =
    first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} isn't text in UTF-8 or UTF-16.`);
  }
}

export function readDataUrl(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} ${TOO_LARGE}`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} can't be read.`));
    reader.readAsDataURL(file);
  });
}

export function download(title: string, text: string, extension: "json" | "html"): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "scene";
  const href = URL.createObjectURL(
    new Blob([text], { type: extension === "json" ? "application/json" : "text/html" }),
  );
  element("a", { href, download: `${name.slice(0, 60)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Zlib, whose checksum catches a link that was cut short, in URL-safe base 64. */
export async function pack(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new Error(`The scene ${TOO_LARGE}`);
  const packed = await new Response(
    plain.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(packed: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(plain.pipeThrough(limit)).text();
  } catch {
    const fault =
      size > MOST_BYTES ? TOO_LARGE : "is damaged. Perhaps the link was cut short when it was copied.";
    throw new Error(`The scene in this link ${fault}`);
  }
}
