import { billiards } from "./billiards.ts";
import { fruit } from "./fruit.ts";
import { pinball } from "./pinball.ts";
import { plinko } from "./plinko.ts";

export const GAMES = new Map(Object.entries({ pinball, plinko, billiards, fruit }));
