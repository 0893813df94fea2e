// Five-card draw without betting has the table of five-card draw.

import { view as poker } from "./poker.js";

/** @type {typeof poker} */
export const view = { ...poker, tab: "Showdown" };
