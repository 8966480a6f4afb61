/* A tap shows that it is under way, counts once, and never fails in silence. */
import { hush, tell } from "./notices.js";
import { byId, dialog, emit, findControl, identity, live, on } from "./page.js";

const keys = new Map(); // what was sent → its key, kept until a reply settles it
const underWay = new Set();
const REMINDER_MS = 3000;

export const isSaving = () => [...underWay].some(({ verb }) => verb === "post");
// A refresh and a form's odds are the page's own requests.
const isTap = (element) => element !== live && element.id !== "preview";
// Not randomUUID, which a plain-HTTP home network lacks.
const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");

function askToWait(event) {
  event.preventDefault();
  const timer = setTimeout(hush, REMINDER_MS);
  tell("That tap was not sent: the one before it was still on its way.", { calm: true, lapse: () => clearTimeout(timer) });
}

// htmx would queue this tap, and then drop it once its button had been drawn anew.
on("htmx:confirm", (event) => {
  if ([...underWay].some(({ elt }) => elt === event.detail.elt)) askToWait(event);
});

on("htmx:configRequest", (event) => {
  const request = event.detail;
  if (!isTap(request.elt)) return;
  request.fromDialog = dialog.contains(request.elt) && byId("dialog-title");
  request.control = request.triggeringEvent?.submitter ?? request.elt;
  if (request.verb !== "post") return;
  request.formData.delete("key");
  const sent = JSON.stringify([request.path, [...request.formData].map(([k, v]) => [k, v.size ?? v])]);
  // A dialog asks one question, so it takes one answer.
  const repeats = (other) => other.sent === sent || (other.sent && other.fromDialog && other.fromDialog === request.fromDialog);
  if ([...underWay].some(repeats)) return askToWait(event);
  Object.assign(request, { sent, key: keys.get(sent) ?? newKey() });
  request.formData.set("key", request.key);
  request.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
});

on("htmx:beforeRequest", ({ detail: { xhr, requestConfig: request } }) => {
  if (!isTap(request.elt)) return;
  hush();
  if (request.sent) keys.set(request.sent, request.key);
  underWay.add(request);
  markBusy();
  // htmx can place a reply only while its button is in the page, which a swap may have redrawn.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState === xhr.DONE && !request.elt.isConnected) byId("strays").append(request.elt);
  });
  xhr.addEventListener("loadend", () => {
    byId("strays").replaceChildren();
    // After a redirect, the tap is under way until the next page comes.
    if (!xhr.getResponseHeader("HX-Redirect")) underWay.delete(request);
    markBusy();
    settle(xhr, request);
    emit("tap:ended", { xhr, request });
  });
});

function markBusy() {
  for (const control of document.querySelectorAll(".busy")) control.classList.remove("busy");
  for (const { control } of underWay) (control.isConnected ? control : findControl(identity(control)))?.classList.add("busy");
  byId("progress").hidden = !underWay.size;
}
on("live:drawn", markBusy);

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) underWay.clear();
  markBusy();
});

function settle(xhr, request) {
  const unsure = xhr.status === 0 || xhr.status >= 500;
  if (!unsure) keys.delete(request.sent);
  if (!unsure && xhr.status < 400) return;
  if (xhr.getResponseHeader("HX-Retarget")) return; // a form, with its errors at its fields
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const cause = ours ? xhr.responseText : xhr.status ? "The server could not do that." : "No reply from the server.";
  if (!unsure) return tell(request.sent && !ours ? `${cause} Nothing was saved.` : cause);
  if (!request.sent) return tell(`${cause} Try again in a moment.`);
  tell(`${cause} This may not have been saved. Trying again is safe: it counts only once.`, {
    label: "Try again",
    accept: (source) => resend(request, source),
    lapse: () => keys.delete(request.sent), // once the offer has gone, the same tap is a new one
  });
}

function resend({ path, formData }, source) {
  const hasFile = [...formData.values()].some((value) => value instanceof File);
  source.setAttribute("hx-encoding", hasFile ? "multipart/form-data" : "");
  htmx.ajax("POST", path, { source, target: live, values: formData }).catch(() => {});
}
