// The token that holds a guest's seat. The browser keeps it, so that scanning the code again leads back.
// Each tab keeps its own as well, so that several people can try a table in one browser.

const KEY = `cardrules ${location.pathname}`;
const NAME_KEY = `${KEY} name`;
let /** @type {string | null} */ current = null;

/** Where storage is turned off, a seat is held for as long as the page is open.
 * @template T @param {() => T} use */
function storing(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** A screen that only watches is nobody's, whoever has joined in this browser. */
export const isWatching = location.hash === "#watch";
addEventListener("hashchange", () => location.reload());
keepToken((!isWatching && storing(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY))) || "", isWatching);

export function token() {
  return current || null;
}

/** With "" and `forGood`, this tab stays nobody's after a reload.
 * @param {string} given */
export function keepToken(given, forGood = true) {
  current = given;
  if (given || forGood) storing(() => sessionStorage.setItem(KEY, given));
}

/** Makes this tab's person the one that the browser comes back as. */
export function remember(/** @type {string} */ name) {
  storing(() => {
    localStorage.setItem(KEY, current ?? "");
    localStorage.setItem(NAME_KEY, name);
  });
}

/** Someone else who has been here in this browser. */
export function formerPerson() {
  const [kept, name] = storing(() => [localStorage.getItem(KEY), localStorage.getItem(NAME_KEY)]) ?? [];
  return kept && name && kept !== current ? { token: kept, name } : null;
}
