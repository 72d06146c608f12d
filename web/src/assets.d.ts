/** The build inlines the packed module as base64. */
declare module "*.lzma" {
  const base64: string;
  export default base64;
}

/** Its decoder is in hexadecimal, in which gzip can find the repeats. */
declare module "*/unpack.hex" {
  const hex: string;
  export default hex;
}

/** The build inlines this one as text. */
declare module "*/cat.svg" {
  const text: string;
  export default text;
}
