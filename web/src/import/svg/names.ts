/** Editors write a layer's name as an id, each in its own way. */

/** What the layer may be called in the editor that wrote this id. */
export function layerNamesOf(id = ""): string[] {
  return id ? [fromIllustrator(id), fromFigma(id)] : [];
}

/** A space is `_`, a character that an id can't have there is `_x5F_` or the like, and a copy ends in `_1_`. */
function fromIllustrator(id: string): string {
  return id
    .replace(/_\d+_$/, "")
    .replace(/_x([\dA-F]{2,4})_|_/g, (_, code) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : " ",
    );
}

/** Each byte of the name's UTF-8 is written as a character. */
function fromFigma(id: string): string {
  const bytes = Array.from(id, (letter) => letter.charCodeAt(0));
  return bytes.every((byte) => byte < 256) ? new TextDecoder().decode(Uint8Array.from(bytes)) : id;
}
