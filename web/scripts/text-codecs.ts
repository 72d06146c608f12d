/** For the CommonJS build, since Jest's jsdom hides these two globals. */

export { TextDecoder, TextEncoder } from "node:util";
