/* The service worker. The server joins its modules, and puts SITE before them. */
import { answered, fileFor, pageFor } from "./answering.js";
import { keepSeen, makeRound } from "./rounds.js";
import { forgetAllBut } from "./shelf.js";

// A download may rightly take long, and is no page.
const isPage = ({ pathname }) => pathname.endsWith("/") && !pathname.startsWith("/api/");

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  const { seen, moment } = event.data;
  event.waitUntil(seen ? keepSeen(seen) : makeRound(moment));
});

// Taps, refreshes and a live page's files are left to the browser.
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (request.method === "POST") {
    if (address.pathname === SITE.urls.logout) event.waitUntil(forgetAllBut(null)); // even with no signal
  } else if (request.mode === "navigate") {
    if (isPage(address)) event.respondWith(pageFor(request));
  } else if (request.method === "HEAD") event.respondWith(answered(request));
  else if (address.searchParams.has("kept")) event.respondWith(fileFor(address));
});
