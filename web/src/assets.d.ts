/** The build inlines the packed module as base64. */
declare module "*.zst" {
  const base64: string;
  export default base64;
}

/** The build inlines this one as text. */
declare module "*/cat.svg" {
  const text: string;
  export default text;
}
