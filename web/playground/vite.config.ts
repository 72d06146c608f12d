import { defineConfig } from "vite";

export default defineConfig({
  // The largest chunks are the inlined engine and the editor, and neither can be split.
  build: { chunkSizeWarningLimit: 700 },
});
