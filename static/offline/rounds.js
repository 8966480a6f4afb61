/* Keeping up to date. What the player sees is kept for nothing. A round fetches the other tabs. */
import { currentShelf, forgetAllBut, isCurrent, sheetAt, shelfOf, TABS_MARK } from "./shelf.js";

/* Fetching changed tabs again runs up a debt of five minutes, which time pays off. So a browser
   does it once in five minutes over an evening, and has some in hand for when it is put away. */
const COST_MS = 5 * 60_000;
const CREDIT_MS = { opened: COST_MS, quiet: COST_MS, hidden: 4 * COST_MS };
const TIMEOUT_MS = 15_000;
// The fragment alone, and the server notes nothing as seen.
const UNSEEN = { "HX-Request": "true", "X-Unseen": "true" };

const get = (address, headers) => fetch(address, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
const pathsIn = (list) => [...list.sheets.flatMap(({ tabs }) => tabs), SITE.urls.rules];

const shelve = (shelf, path, part) => navigator.locks.request("parts", async () => {
  const overtaken = (await shelf.read(path))?.at > part.at;
  if (!overtaken) await shelf.write(path, part);
});

export const keepSeen = async ({ account, path, ...part }) => {
  const shelf = await currentShelf();
  if (shelf?.list.account !== account) return;
  const [listed, own] = [Boolean(sheetAt(shelf.list, path)), part.html.includes(TABS_MARK)];
  if (listed && own) await shelve(shelf, path, part);
  else if (listed) await makeRound("opened"); // it has changed hands
};

// With no signal or no room, what was kept stays as it is until the next round.
export const makeRound = (moment) => navigator.locks.request("round", () => round(moment)).catch(() => {});

async function round(moment) {
  const before = await currentShelf();
  const paidAt = Math.max(before?.list.paidAt ?? 0, Date.now());
  const affordable = paidAt - Date.now() <= CREDIT_MS[moment];
  if (moment !== "opened" && !(before && affordable)) return;
  if (moment === "quiet" && !(await wanted(before)).changed.length) return;

  const at = Date.now();
  const reply = await get(SITE.urls.kept);
  if (!reply.ok) return;
  const list = { ...(await reply.json()), at, paidAt };
  await forgetAllBut(list.account);
  if (!list.account) return;
  // The browser would look for the new worker only in its own time.
  if (list.release !== SITE.release) registration.update().catch(() => {});
  const shelf = { ...(await shelfOf(list.account)), list };
  const { missing, changed } = await wanted(shelf);
  if (affordable && changed.length) list.paidAt += COST_MS;
  await shelf.write(SITE.urls.kept, list);
  await dropUnlisted(shelf);
  // One at a time, so that a tap never has more than one ahead of it.
  for (const file of list.files) if (!(await shelf.cache.match(file, { ignoreVary: true }))) await shelf.cache.add(file);
  for (const path of affordable ? [...missing, ...changed] : missing) await fetchPart(shelf, path);
}

async function wanted({ list, read }) {
  const [missing, changed] = [[], []];
  for (const path of pathsIn(list)) {
    const part = await read(path);
    if (part?.release !== list.release) missing.push(path);
    else if (!isCurrent(list, path, part)) changed.push(path);
  }
  return { missing, changed };
}

async function dropUnlisted({ cache, list }) {
  const listed = new Set([SITE.urls.kept, ...list.files, ...pathsIn(list)].map((path) => location.origin + path));
  for (const request of await cache.keys()) if (!listed.has(request.url)) await cache.delete(request);
}

async function fetchPart(shelf, path) {
  const at = Date.now();
  const reply = await get(path, UNSEEN);
  const html = await reply.text();
  const [stamp, release] = ["X-Revision", "X-Release"].map((name) => reply.headers.get(name));
  if (reply.ok && release && (path === SITE.urls.rules || html.includes(TABS_MARK))) await shelve(shelf, path, { html, stamp, release, at });
}
