/** The build inlines the packed module as base64. */
declare module "*.lzma" {
  const base64: string;
  export default base64;
}

/** Its decoder too. */
declare module "*/unpack.wasm" {
  const base64: string;
  export default base64;
}

/** The build inlines this one as text. */
declare module "*/cat.svg" {
  const text: string;
  export default text;
}
