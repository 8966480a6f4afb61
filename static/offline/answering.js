/* Every page is asked of the server first. Only if that fails is a kept one shown, marked as such. */
import { currentShelf, isCurrent, sheetAt, TABS_MARK } from "./shelf.js";

// How long to wait for the server: just after it hung, as a rule, and with nothing else to show.
const [BRIEF_MS, USUAL_MS, LONG_MS] = [700, 4000, 20_000];
const LATELY_MS = 60_000;
let hungAt = 0;
let returning = false; // a kept page has been answered, however slowly, and is about to reload

const isDown = (reply) => [502, 503, 504].includes(reply.status);
const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const escaped = (text) => text.replace(/[&<>"]/g, (one) => `&#${one.charCodeAt(0)};`);
// By a function, since a replacement's "$&" would mean something.
const fill = (html, slot, content) => html.replace(slot, () => content);

/** A kept page's question, whether the site is back. */
export const answered = async (request) => {
  const reply = await fetch(request);
  returning = !isDown(reply);
  return reply;
};

export const pageFor = async (request) => {
  const patience = returning ? LONG_MS : Date.now() - hungAt < LATELY_MS ? BRIEF_MS : USUAL_MS;
  [returning, hungAt] = [false, 0];
  const asked = fetch(request).catch(() => null);
  let reply = await Promise.race([asked, after(patience)]);
  if (reply && !isDown(reply)) return reply;

  const shelf = await currentShelf().catch(() => null);
  let page = shelf && (await keptPage(shelf, new URL(request.url)));
  if (!page) {
    reply = await Promise.race([asked, after(LONG_MS - patience)]);
    // The site's own "busy" says more than we could.
    if (reply && (!isDown(reply) || reply.headers.has("X-Release"))) return reply;
    page = framed(fill(SITE.nothingKept, "<!--sheets-->", shelf ? await doors(shelf) : ""));
  }
  if (reply === undefined) hungAt = Date.now(); // and null if it failed
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": SITE.policy, "Cache-Control": "no-store" };
  return new Response(page, { headers });
};

async function keptPage(shelf, { pathname, search }) {
  if (pathname === SITE.urls.home) {
    const sheets = await doors(shelf);
    return sheets && framed(fill(SITE.home, "<!--sheets-->", sheets));
  }
  const sheet = sheetAt(shelf.list, pathname);
  // With a query, the journal is another page of it.
  const part = (sheet ? !search : pathname === SITE.urls.rules) && (await dated(shelf, pathname));
  if (!part) return null;
  if (!sheet) return framed(part.html, when(part.at, part.at));

  // Every tab gets the first screen as it was last seen, on whichever tab that was.
  const parts = await Promise.all(sheet.tabs.map((tab) => dated(shelf, tab)));
  const newest = parts.reduce((best, one) => (one?.at > best.at ? one : best), part);
  const html = newest.html.split(TABS_MARK)[0] + part.html.split(TABS_MARK)[1];
  return framed(html, when(newest.at, newest.stamp === part.stamp ? newest.at : part.at, " Buttons need a connection."));
}

/** A part is as new as the last list which found that it had not changed. */
async function dated({ list, read }, path) {
  const part = await read(path);
  return part && isCurrent(list, path, part) ? { ...part, at: Math.max(part.at, list.at) } : part;
}

function when(at, tabAt, more = "") {
  const [time, tabTime] = [at, tabAt].map((ms) => new Date(ms).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
  const tab = tabTime === time ? "" : `, and the tab below as on <b>${tabTime}</b>`;
  return `<section id="kept" aria-label="A kept page"><p>As it was on <b>${time}</b>${tab}.${more}</p></section>`;
}

async function doors({ list, cache }) {
  let links = "";
  for (const { name, place, tabs: [first] } of list.sheets) {
    if (await cache.match(first)) links += `<a class="button" href="${first}"><span><b>${escaped(name)}</b><small>${escaped(place)}</small></span></a>`;
  }
  return links && `<div class="options doors">${links}</div>`;
}

function framed(fragment, mark = "") {
  const TITLE = /<title>.*?<\/title>/s;
  const main = fragment.replace(TITLE, "").replace(/(<img [^>]*src="[^"]*)"/g, '$1&amp;kept"');
  return fill(fill(fill(SITE.frame, TITLE, fragment.match(TITLE)[0]), "<!--when-->", mark), "<!--main-->", main);
}

/** Other people's portraits are not kept, but the browser may have them. */
export const fileFor = async (address) => {
  address.searchParams.delete("kept");
  const kept = await caches.match(address, { ignoreVary: true });
  return kept ?? fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => fetch(address));
};
