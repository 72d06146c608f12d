/** A tile set whose pixels tell which frame was drawn, and which way round. */

import type { Page } from "playwright-core";

export const [RED, GREEN, BLUE, YELLOW] = ["#ff0000", "#00ff00", "#0000ff", "#ffff00"];
export const [BLACK, CYAN] = ["#000000", "#00ffff"];
export const SHEET = { size: [8, 8], margin: 1, spacing: 2 } as const;

/**
 * As a data URL, with magenta between the frames. Frame 0 has red and green quarters over blue and yellow ones.
 * Frame 1 is black, frame 2 is cyan, and frame 3 is clear.
 */
export function sheetUrl(page: Page): Promise<string> {
  return page.evaluate(
    (colours) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 20, height: 20 });
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      const squares = [
        [0, 0, 20],
        [1, 1, 4],
        [5, 1, 4],
        [1, 5, 4],
        [5, 5, 4],
        [11, 1, 8],
        [1, 11, 8],
      ];
      for (const [at, [x, y, side]] of squares.entries()) {
        context.fillStyle = colours[at];
        context.fillRect(x, y, side, side);
      }
      context.clearRect(11, 11, 8, 8);
      return canvas.toDataURL();
    },
    ["#ff00ff", RED, GREEN, BLUE, YELLOW, BLACK, CYAN],
  );
}
