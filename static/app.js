/* What htmx leaves to the page: taps that count once, the live region, dialogs and notices. */

const byId = (id) => document.getElementById(id);
const [live, dialog, notice, toast] = ["live", "dialog", "notice", "toast"].map(byId);
const on = (type, handler) => document.addEventListener(type, handler, true);

// Notices

let retry = null;

function tell(message, again = null) {
  hush(again?.sent);
  retry = again;
  // Behind a modal dialog, nothing can be read or tapped.
  (dialog.open ? dialog : document.body).append(notice);
  byId("retry").hidden = !again;
  notice.hidden = false;
  notice.firstElementChild.textContent = message;
}

/** Once the offer to try again has gone, the same tap is a new one. */
function hush(resending) {
  if (retry && retry.sent !== resending) keys.delete(retry.sent);
  retry = null;
  notice.hidden = true;
  document.body.append(notice);
}

// Taps

const keys = new Map(); // what was sent → its key, kept until a reply settles it
let tapsInFlight = 0;

function newKey() {
  // Not randomUUID, which a plain-HTTP home network lacks.
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");
}

on("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  detail.formData.delete("key");
  const sent = JSON.stringify([detail.path, [...detail.formData].map(([k, v]) => [k, v.size ?? v])]);
  if (!keys.has(sent)) keys.set(sent, newKey());
  detail.formData.set("key", keys.get(sent));
  Object.assign(detail, { sent, fromDialog: dialog.contains(detail.elt) });
});

on("htmx:beforeRequest", ({ detail: { xhr, requestConfig: request } }) => {
  const isTap = request.verb === "post";
  if (request.elt !== live && request.elt.id !== "preview") hush(request.sent);
  if (isTap) tapsInFlight += 1;
  // On the request itself, since a swap may have taken its button out of the page.
  xhr.addEventListener("loadend", () => {
    if (isTap) tapsInFlight -= 1;
    if (request.elt === live) refreshEnded(xhr);
    else replied(xhr, request, isTap);
    catchUp();
  });
});

function replied(xhr, request, isTap) {
  const unsure = xhr.status === 0 || xhr.status >= 500;
  if (!unsure) keys.delete(request.sent);
  if (request.elt.id === "preview" || (!unsure && xhr.status < 400)) return;
  if (xhr.getResponseHeader("HX-Retarget")) return; // a form, with its errors at its fields
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const cause = ours ? xhr.responseText : xhr.status ? "The server could not do that." : "No reply from the server.";
  if (!unsure) return tell(isTap && !ours ? `${cause} Nothing was saved.` : cause);
  if (!isTap) return tell(`${cause} Try again in a moment.`);
  tell(`${cause} This may not have been saved. Trying again is safe: it counts only once.`, request);
}

byId("retry").addEventListener("click", ({ currentTarget: source }) => {
  const hasFile = [...retry.formData.values()].some((value) => value instanceof File);
  source.setAttribute("hx-encoding", hasFile ? "multipart/form-data" : "");
  htmx.ajax("POST", retry.path, { source, target: live, values: retry.formData });
});

let lastTap = { at: -Infinity };

/** The second half of a double tap, which may land on whatever took the first one's place. */
function isDoubleTap(event, control) {
  const since = event.timeStamp - lastTap.at;
  const same = identity(control) === lastTap.control;
  return (same && since < 60) || (event.detail > 1 && since < 350);
}

on("click", (event) => {
  const control = event.target.closest("button, a");
  if (!control) {
    if (event.target === dialog && !dialog.querySelector("form") && outside(event)) dialog.close();
    return;
  }
  if (control.dataset.step) return step(control);
  if (isDoubleTap(event, control)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  lastTap = { at: event.timeStamp, control: identity(control) };
  if (!dialog.open) opener = identity(control);
  if (control.dataset.why) tell(control.dataset.why);
  if (control.dataset.hides) control.closest(control.dataset.hides).hidden = true;
  if ("ticks" in control.dataset) tickAllOrNone(control.closest("fieldset"));
  if ("closes" in control.dataset) dialog.close();
  if ("copies" in control.dataset) copy(control);
  if (control.id === "dismiss") hush();
});

function outside({ clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

// Focus

/** What a control is, in a form that holds from one drawing of the page to the next. */
function identity(control) {
  const does = ["id", "href", "hx-get", "hx-post", "data-for", "value"].map((name) => control.getAttribute(name));
  const values = control.matches(".switch, .key-e") ? control.getAttribute("aria-label") : control.getAttribute("hx-vals");
  return `${does.find(Boolean)} ${control.id ? "" : values}`;
}

function focusOn(wanted, within = live) {
  const controls = [...within.querySelectorAll("button, a")];
  const control = controls.find((one) => identity(one) === wanted);
  control?.focus({ preventScroll: true });
  return control;
}

function restoreFocus(wanted) {
  if (focusOn(wanted)) return;
  const inAFight = /fight|attack|end_turn/.test(wanted);
  (live.querySelector(inAFight ? ".key-a, .starts-fight" : "#result button") ?? live).focus({ preventScroll: true });
}

on("keydown", (event) => {
  const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (plain && /^[ae]$/.test(event.key) && event.target.closest(".fight")) {
    event.preventDefault();
    live.querySelector(`.key-${event.key}`)?.click();
  }
});

// Dialogs

let opener = "";

function showDialog(focused) {
  if (!dialog.open) dialog.showModal();
  toast.hidden = true;
  dialog.scrollTop = 0;
  if (focused === "free " && focusOn(focused, dialog)) return;
  // A phone's keyboard would cover the one-tap choices, so there only an error takes the focus.
  const typing = matchMedia("(hover: hover)").matches || !dialog.querySelector(".faces, .options");
  const first = dialog.querySelector("input:not([type=hidden]), textarea") ?? dialog.querySelector("select");
  const field = first?.type === "radio" ? (dialog.querySelector(":checked") ?? first) : first;
  const faulty = dialog.querySelector(".field:has(.errors)");
  (faulty?.querySelector("input, select, textarea") ?? (typing && field ? field : byId("dialog-title"))).focus();
  faulty?.scrollIntoView({ block: "center" });
}

dialog.addEventListener("close", () => {
  if (dialog.open) return; // the next one has opened already
  if (dialog.contains(notice)) hush();
  dialog.querySelector("[data-on-close]")?.click();
  dialog.replaceChildren();
  if (!live.contains(document.activeElement)) restoreFocus(opener);
});

function tickAllOrNone(group) {
  const tick = Boolean(group.querySelector("input:not(:checked)"));
  for (const box of group.querySelectorAll("input")) box.checked = tick;
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const value = Number(input.value.normalize("NFKC").replace("−", "-")) || 0;
  input.value = button.dataset.step === "flip" ? -value : value + Number(button.dataset.step);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

on("input", ({ target }) => {
  const chosen = [...(target.list?.options ?? [])].find((option) => option.value === target.value);
  for (const [name, value] of Object.entries(JSON.parse(chosen?.dataset.fills ?? "{}"))) {
    target.form.elements[name].value = value;
  }
});

function copy(button) {
  // Not the clipboard API, which a plain-HTTP home network lacks.
  getSelection().selectAllChildren(button.closest("div").querySelector(".secret"));
  if (document.execCommand("copy")) button.textContent = "Copied";
}

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

// The live region

const revisionIn = (text) => {
  const [campaign, revision] = text.split(" ").map(Number);
  return { campaign, revision };
};
let shown = revisionIn(live.dataset.revision ?? "0 0");
let newest = shown.revision; // that the socket has told of
let mustReload = false; // take the next refresh even if it is older: a restored backup rewinds
let refreshing = false;
let pointerDown = false;
let before = null; // what the page showed just before a swap

function catchUp() {
  if (!shown.campaign || refreshing || pointerDown || tapsInFlight) return;
  if (!mustReload && newest <= shown.revision) return;
  refreshing = true;
  htmx.ajax("GET", location.pathname + location.search, { source: live, target: live }).catch(() => {});
}

function refreshEnded(xhr) {
  refreshing = false;
  if (xhr.status === 404 || xhr.status === 403) return location.reload();
  if (xhr.status === 200) {
    if (!heard()) mark("polling", "Live, by polling");
    return;
  }
  mark("reconnecting", "Reconnecting");
  newest = shown.revision; // the next heartbeat or poll tries again
  mustReload = false;
}

on("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig: request, target } = detail;
  if (xhr.getResponseHeader("HX-Retarget")) Object.assign(detail, { shouldSwap: true, isError: false });
  if (!detail.shouldSwap) return;
  before = { focused: target.contains(document.activeElement) && identity(document.activeElement) };
  if (target === dialog) return hush();
  if (target !== live) return;

  const reply = revisionIn(xhr.getResponseHeader("X-Revision") ?? "0 0");
  const pushed = request.elt === live;
  const elsewhere = request.headers["HX-Current-URL"].split("#")[0] !== location.href.split("#")[0];
  const older = reply.campaign === shown.campaign && reply.revision < shown.revision;
  const unchanged = reply.campaign === shown.campaign && reply.revision === shown.revision;
  if (request.fromDialog || detail.boosted) dialog.close();
  // A swap between finger down and finger up would eat the tap.
  const held = pushed && (pointerDown || tapsInFlight > 0);
  const needless = (older && !(pushed && mustReload)) || (pushed && unchanged && !rewound);
  if (!detail.boosted && (elsewhere || held || needless)) {
    detail.shouldSwap = false;
    if (pushed && !held && !elsewhere) mustReload = false;
    return;
  }
  if (reply.campaign !== shown.campaign || older) newest = reply.revision;
  const moved = reply.campaign !== shown.campaign;
  shown = reply;
  if (pushed) mustReload = rewound = false;
  if (moved) connect();
  before = {
    focused: live.contains(document.activeElement) && identity(document.activeElement),
    numbers: new Map([...live.querySelectorAll("[data-pulse]")].map((n) => [n.dataset.pulse, n.textContent])),
    cards: live.querySelector(".cards:hover") && matchMedia("(hover: hover)").matches ? cardIds() : null,
    result: byId("result")?.dataset.entry,
    turn: byId("your-turn")?.dataset.turn,
    tapped: request.verb === "post",
    changedTab: detail.boosted,
  };
});

on("htmx:afterSwap", ({ detail: { target } }) => {
  if (!before) return;
  const was = before;
  before = null;
  showLocalTimes();
  if (target === dialog) showDialog(was.focused);
  if (target !== live) return;
  if (was.cards) orderCards((card) => was.cards.indexOf(card.id) >>> 0);
  cardsHeld = Boolean(was.cards);
  if (was.focused && !dialog.open) restoreFocus(was.focused);
  for (const number of live.querySelectorAll("[data-pulse]")) {
    const old = was.numbers.get(number.dataset.pulse);
    if (old !== undefined && old !== number.textContent) number.classList.add("pulse");
  }
  // On a phone, a tab's content would open below the fold.
  const tabs = live.querySelector(".tabs");
  if (was.changedTab && tabs?.getBoundingClientRect().top > innerHeight / 2) tabs.scrollIntoView();
  if (was.tapped) document.querySelector(".missed")?.remove();
  report(was);
});

let toastTimer = 0;

/** Say the new result once, and bring it into view if this player's tap made it. */
function report(was) {
  const [result, turn] = [byId("result"), byId("your-turn")];
  const said = [];
  if (result && result.dataset.entry !== was.result) {
    said.push(...[...result.querySelectorAll(".says")].map((part) => part.textContent));
    toast.hidden = true;
    const box = result.getBoundingClientRect();
    const floor = innerHeight - (live.querySelector(".bar")?.offsetHeight ?? 0);
    const inView = Math.min(box.bottom, floor) - Math.max(box.top, 0);
    // A banner at the top asks for the next tap, and must not be covered.
    const urgent = live.querySelector(".banner.grave");
    if (was.tapped && !urgent && inView < Math.min(box.height, 110)) showToast(result);
  }
  if (turn && turn.dataset.turn !== was.turn) {
    said.push("Your turn.");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
  // A new node, so that the same words twice running are still heard.
  if (said.length) byId("announcer").replaceChildren(Object.assign(document.createElement("p"), { textContent: said.join(" ") }));
}

function showToast(result) {
  const twin = result.cloneNode(true);
  twin.removeAttribute("id");
  toast.firstElementChild.replaceChildren(twin);
  htmx.process(toast);
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 6000);
}

// Cards keep their places while the GM's pointer is among them.
let cardsHeld = false;
const cardIds = () => [...live.querySelectorAll(".card")].map((card) => card.id);

function orderCards(place) {
  const focused = live.contains(document.activeElement) && identity(document.activeElement);
  for (const list of live.querySelectorAll(".cards")) {
    list.append(...[...list.children].sort((a, b) => place(a) - place(b)));
  }
  if (focused) focusOn(focused);
}

on("pointermove", ({ target }) => {
  if (!cardsHeld || target.closest?.(".cards, dialog")) return;
  cardsHeld = false;
  orderCards((card) => card.dataset.rank);
});
on("pointerdown", ({ target }) => {
  pointerDown = true;
  if (!toast.contains(target)) toast.hidden = true;
});
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  // A moment later, so that the click which follows finds its button still there.
  on(type, (event) => setTimeout(() => { pointerDown = false; catchUp(); }, event.pointerType === "touch" ? 80 : 0));
}

// The push socket. It says "revision N" on each change, and every two seconds besides.

const SILENCE_MS = 4200;
let socket = null;
let heardAt = -Infinity;
let triedAt = -Infinity;
let rewound = false; // the page was cut off, so even the same revision may be other content
const heard = () => performance.now() - heardAt < SILENCE_MS;

function mark(state, words) {
  const link = byId("link");
  if (state === "reconnecting") rewound = true;
  if (link.dataset.state !== state) Object.assign(link, { textContent: words }).dataset.state = state;
}

function connect() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  triedAt = performance.now();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/live/${shown.campaign}`);
  socket.onmessage = ({ data }) => {
    heardAt = performance.now();
    newest = Number(data.split(" ")[1]);
    if (rewound) mustReload = true;
    mark("live", "Live");
    catchUp();
  };
  socket.onclose = () => {
    heardAt = -Infinity;
    if (byId("link").dataset.state === "live") mark("reconnecting", "Reconnecting");
    poll();
  };
}

function poll() {
  mustReload = true;
  catchUp();
}

function watch() {
  if (heard()) return;
  if (byId("link").dataset.state === "live") mark("reconnecting", "Reconnecting");
  const stuck = socket.readyState === WebSocket.CONNECTING;
  if (document.hidden || performance.now() - triedAt < (stuck ? SILENCE_MS : 2000)) return;
  if (socket.readyState !== WebSocket.CLOSED) poll();
  connect();
}

showLocalTimes();
if (dialog.childElementCount) showDialog();
if (shown.campaign) {
  connect();
  setInterval(watch, 400);
  on("visibilitychange", () => document.hidden || watch());
  addEventListener("pageshow", (event) => event.persisted && poll());
}
