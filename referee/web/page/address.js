// The reader's place, kept in the address: #/SCREEN/PART/PART?NAME=VALUE.

/** @typedef {Record<string, string | number | null | undefined>} Query a missing value is left out */

/** Browsers drop changes of the address that come much faster than this. */
const WRITE_MS = 150;

/** @type {Query} */
let unwritten = {};
let timer = 0;

/** @type {(text: string) => string} */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @type {(address: string) => {path: string[], query: URLSearchParams}} */
export function placeAt(address) {
  const [path, ...query] = address.split("?");
  return {
    path: path.split("/").slice(1).filter(Boolean).map(decoded),
    query: new URLSearchParams(query.join("?")),
  };
}

export const currentPlace = () => placeAt(location.hash);

/** @type {(path: (string | number)[], query?: Query) => string} */
export function addressOf(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const text = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  const search = text && `?${text.replaceAll("%2C", ",")}`;
  return `#/${path.map(encodeURIComponent).join("/")}${search}`;
}

/**
 * The address of a screen as this tab last left it, for a link that leads back.
 * @type {(path: (string | number)[]) => string}
 */
export const addressAsLeft = (path) =>
  sessionStorage.getItem(`place:${addressOf(path)}`) ?? addressOf(path);

const keepAsLeft = () =>
  sessionStorage.setItem(`place:${addressOf(currentPlace().path)}`, location.hash);

function write() {
  if (Object.keys(unwritten).length === 0) return;
  const { path, query } = currentPlace();
  const address = addressOf(path, { ...Object.fromEntries(query), ...unwritten });
  unwritten = {};
  history.replaceState(null, "", address);
  keepAsLeft();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    write();
  }, WRITE_MS);
}

/**
 * Changes values in the address, with no new entry in the browser's history.
 * @param {Query} changes
 */
export function remember(changes) {
  const { query } = currentPlace();
  for (const [name, value] of Object.entries(changes)) {
    if (name in unwritten || String(value ?? "") !== (query.get(name) ?? ""))
      unwritten[name] = value;
  }
  if (!timer) write();
}

// A click on a link leaves this address, which must be up to date by then.
addEventListener("click", write, { capture: true });
addEventListener("hashchange", () => {
  unwritten = {};
  keepAsLeft();
});
keepAsLeft();
