// What the page and the viewer's frame say to each other.

/** @typedef {{names: string[], views: string[][]}} Setup the page's first message */
/** @typedef {{frame: number, progress: number, speed: number, choice?: {option: number, place: number}}} Cue what to draw */
/** @typedef {{title: string, choices: string[], chosen: number}} Switch */
/** @typedef {{colours: string[], durations: number[], options: Switch[]}} Loaded */
/** @typedef {{ready?: Loaded, error?: string, failed?: boolean}} Notice from a stranger's code, so only ever shown as text */

export {};
