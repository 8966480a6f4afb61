/* The live region: fetched again when the socket has news, and never drawn back in time. */
import { focusedPlace, returnTo } from "./focus.js";
import { dialog, emit, live, on } from "./page.js";
import { isHeard, listenTo, mark } from "./socket.js";
import { isSaving } from "./taps.js";

/** "CHANNEL N". Revisions compare only within one channel. */
function stampIn(text) {
  const [channel, revision] = text.split(" ");
  return { channel, revision: Number(revision) };
}

let shown = null; // on a page that follows no campaign
let newest = 0; // that the socket has told of
let mustReload = false; // take the next refresh even if it is older: a restored backup rewinds
let wasCutOff = false; // so even the same revision may be other content
let refreshing = null; // the channel that was shown when the refresh under way set out
let leaving = false;
let pointerDown = false;
let drawing = null;

// A swap between finger down and finger up would eat the tap, and a tap's own reply comes first.
const mustWait = () => pointerDown || isSaving() || leaving;

export function follow(stamp) {
  shown = stampIn(stamp);
  listenTo(shown.channel);
}

function catchUp() {
  if (!shown || refreshing || mustWait() || !(mustReload || newest > shown.revision)) return;
  refreshing = shown.channel;
  htmx.ajax("GET", location.pathname + location.search, { source: live, target: live }).catch(() => {});
}

function poll() {
  mustReload = true;
  catchUp();
}

on("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig: request } = event.detail;
  // Even a refresh's redirect waits: the tap may be the one that deleted this page.
  if (request.elt === live && mustWait()) event.preventDefault();
  else if (xhr.getResponseHeader("HX-Redirect")) leaving = true;
});

on("htmx:afterRequest", ({ detail: { xhr, requestConfig: request } }) => {
  if (request.elt !== live) return;
  refreshing = null;
  if (mustWait()) return;
  if (xhr.status === 403 || xhr.status === 404) {
    leaving = true;
    return location.assign(document.querySelector(".brand").href);
  }
  if (xhr.status !== 200) {
    mark("reconnecting");
    newest = shown.revision; // the next heartbeat or poll tries again
    mustReload = false;
  } else if (!isHeard()) mark("polling");
  setTimeout(catchUp); // once htmx has let go of this request
});

on("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig: request, target, boosted } = detail;
  if (!shown || !detail.shouldSwap || target !== live) return;
  const reply = stampIn(xhr.getResponseHeader("X-Revision") ?? `${shown.channel} 0`);
  const pushed = request.elt === live;
  const moved = reply.channel !== shown.channel;
  const older = !moved && reply.revision < shown.revision;
  const unchanged = !moved && reply.revision === shown.revision;
  const elsewhere = request.headers["HX-Current-URL"].split("#")[0] !== location.href.split("#")[0];
  const overtaken = elsewhere || (pushed && refreshing !== shown.channel);
  const needless = pushed ? (older && !mustReload) || (unchanged && !wasCutOff) : older;
  if (pushed && !overtaken) mustReload = false;
  if (!boosted && (overtaken || needless)) {
    detail.shouldSwap = false;
    return;
  }
  if (moved || older) newest = reply.revision;
  if (pushed) wasCutOff = false;
  if (moved) listenTo(reply.channel);
  shown = reply;
  drawing = { focused: focusedPlace(), tapped: request.verb === "post", changedTab: boosted };
  emit("live:drawing");
});

on("htmx:afterSwap", ({ detail: { target, xhr } }) => {
  if (target !== live || !drawing) return;
  const { focused, tapped, changedTab } = drawing;
  drawing = null;
  // On a phone, a tab's content would open below the fold.
  const tabs = live.querySelector(".tabs");
  if (changedTab && tabs?.getBoundingClientRect().top > innerHeight / 2) tabs.scrollIntoView();
  emit("live:drawn", { tapped, xhr });
  if (focused && !dialog.open) returnTo(focused);
});

on("pointerdown", () => (pointerDown = true));
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  // A moment later, so that the click which follows finds its button still there.
  on(type, ({ pointerType }) => setTimeout(() => {
    pointerDown = false;
    catchUp();
  }, pointerType === "touch" ? 80 : 0));
}

on("tap:ended", catchUp);
on("socket:lost", () => (wasCutOff = true));
on("socket:silent", poll);
on("socket:revision", ({ detail: revision }) => {
  newest = revision;
  mustReload ||= wasCutOff;
  catchUp();
});
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  leaving = false;
  poll();
});
