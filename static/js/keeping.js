/* Tells the service worker what this page shows, and when is a good moment to fetch the rest. */
import { byId, live, on } from "./page.js";

const [OPENED_MS, QUIET_MS, AGAIN_MS] = [500, 3000, 60_000];
const workers = navigator.serviceWorker; // only on HTTPS and localhost
const { account, worker } = document.body.dataset;
const isOwnSheet = () => live.querySelector("[data-own]");
const post = (message) => workers.ready.then(({ active }) => active.postMessage(message));
let timer = 0;

function show(html, stamp, release) {
  if (live.querySelector(".sheet") && !location.search) post({ seen: { account, path: location.pathname, html, stamp, release, at: Date.now() } });
}

function whenQuiet(wait = QUIET_MS) {
  clearTimeout(timer);
  if (!isOwnSheet()) return;
  timer = setTimeout(() => {
    if (!document.hidden) post({ moment: "quiet" });
    whenQuiet(AGAIN_MS);
  }, wait);
}

function keep() {
  show(document.querySelector("title").outerHTML + live.innerHTML, live.dataset.revision, live.dataset.release);
  // Once the page has all that it needs.
  addEventListener("load", () => setTimeout(() => {
    workers.register(worker).catch(() => {});
    post({ moment: "opened" });
  }, OPENED_MS));
  on("visibilitychange", () => document.hidden && post({ moment: "hidden" }));
  on("live:drawn", ({ detail: { xhr } }) => {
    show(xhr.responseText, xhr.getResponseHeader("X-Revision"), xhr.getResponseHeader("X-Release"));
    whenQuiet();
  });

  // When the signal goes under an open sheet, its tabs open as pages, which the worker can answer.
  const isKeptTab = (element) => workers.controller && element.matches("[data-own] .tabs a");
  on("htmx:confirm", (event) => {
    if (!isKeptTab(event.target) || byId("link").dataset.state !== "reconnecting") return;
    event.preventDefault();
    location.assign(event.target.href);
  });
  on("tap:ended", ({ detail: { xhr, request } }) => {
    if ((xhr.status === 0 || xhr.status > 501) && isKeptTab(request.elt)) location.assign(request.elt.href);
  });
}

// A page that could not ask who is here has no `worker`.
if (workers && worker) {
  caches.keys().then((names) => names.forEach((name) => name === account || caches.delete(name)), () => {});
  if (account) keep();
  else post({ moment: "opened" }); // after any round that was under way
}
