// The screens other than live games. Each has the addresses under #/NAME.

/** @import {Query} from "./address.js" */
/** @import {Kind} from "./api.js" */
/** @import {View} from "./table.js" */
import { journals } from "./journals.js";
import { leagues } from "./league.js";
import { review } from "./review.js";
import { tunings } from "./tuning.js";

/** @typedef {{kind: Kind, view: View}} Game */

/**
 * One stay on a screen.
 * @typedef {object} Visit
 * @property {string[]} path the parts of the address after the screen's name
 * @property {URLSearchParams} query the address's values, as they were on arrival
 * @property {(changes: Query) => void} remember keeps the reader's place in the address
 * @property {AbortSignal} signal aborts when the reader leaves
 * @property {Map<string, Game>} games by name
 */

/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {string} [tab] its title in the header
 * @property {string} [under] for a screen with no tab, the name of the one to light
 * @property {(visit: Visit) => Promise<HTMLElement>} open an error is shown in its place
 */

/** @type {Screen[]} */
export const SCREENS = [journals, tunings, leagues, review];
