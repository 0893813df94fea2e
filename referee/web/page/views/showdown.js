// Five-card draw without betting has the table of five-card draw.

import { handOrder } from "../cards.js";
import { paragraphs } from "../dom.js";
import { DRAW_RULE, view as poker } from "./poker.js";

const STAKE =
  "There is no betting: the better hand wins 1 chip. More chips after the last hand win.";

/** @type {typeof poker} */
export const view = {
  ...poker,
  tab: "Showdown",
  rules: () => [...paragraphs(DRAW_RULE, STAKE), handOrder()],
};
