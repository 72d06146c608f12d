import { billiards } from "./billiards.ts";
import { fruit } from "./fruit.ts";
import { golf } from "./golf.ts";
import { pinball } from "./pinball.ts";
import { platformer } from "./platformer.ts";
import { plinko } from "./plinko.ts";
import { slingshot } from "./slingshot.ts";

export const GAMES = new Map(
  Object.entries({ platformer, pinball, slingshot, golf, plinko, billiards, fruit }),
);
