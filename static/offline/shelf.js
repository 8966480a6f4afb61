/* What is kept: one cache, named for its account, with the server's list, parts of pages, and files.
   A part is a page's main region. It is stored as JSON, so it can never be served as a page. */

export function forgetAllBut(account) {
  return caches.keys().then((names) => Promise.all(names.filter((name) => name !== account).map((name) => caches.delete(name))));
}

/** Once its cache is deleted, what is still written to a shelf goes nowhere. */
export const shelfOf = async (account) => {
  const cache = await caches.open(account);
  const read = async (key) => (await cache.match(key))?.json();
  const write = (key, value) => cache.put(key, new Response(JSON.stringify(value)));
  return { cache, read, write, list: await read(SITE.urls.kept) };
};

export const currentShelf = async () => {
  const [account] = await caches.keys();
  const shelf = account && (await shelfOf(account));
  return shelf?.list ? shelf : null;
};

export const sheetAt = (list, path) => list.sheets.find(({ tabs }) => tabs.includes(path));

/** The rules have no stamp, and change only with the release. */
export function isCurrent(list, path, part) {
  return part.release === list.release && (sheetAt(list, path)?.stamps.includes(part.stamp) ?? true);
}

// Only the player's own sheets have it. What comes before it is the same on every tab.
export const TABS_MARK = "<!--own tabs-->";
