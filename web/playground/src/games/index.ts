import { billiards } from "./billiards.ts";
import { fruit } from "./fruit.ts";
import { golf } from "./golf.ts";
import { pinball } from "./pinball.ts";
import { plinko } from "./plinko.ts";
import { slingshot } from "./slingshot.ts";

export const GAMES = new Map(Object.entries({ pinball, slingshot, golf, plinko, billiards, fruit }));
