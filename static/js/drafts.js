/* What is typed in a dialog is kept in this browser, for this account, until it is saved. */
import { byId, dialog, make, on } from "./page.js";

const PREFIX = "draft ";
const KEPT_MS = 30 * 24 * 3600 * 1000;
const account = document.body.dataset.account;
/* The open form's draft: its `key`, what the fields held `atFirst`, and entries that are `stale`.
   It outlasts the form's errors and the dice that follow. An entry is [what was there, what was typed]. */
let draft = null;
const sentFrom = new Map(); // a tap → the draft that it would save

function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // storage is off or full, and the form works all the same
  }
}

// Hidden fields are never kept, so a version or a starting value is always the server's latest.
const fieldsOf = (form) => [...form.querySelectorAll("input[name]:not([type=hidden], [type=file]), select[name], textarea")];
const isBox = (field) => field.matches("[type=checkbox], [type=radio]");
const isTyped = (field) => !isBox(field) && !field.matches("select");
const idOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isBox(field) ? field.checked : field.value);

function put(field, value) {
  field[isBox(field) ? "checked" : "value"] = value;
  field.closest("details")?.setAttribute("open", "");
}

function keep(form) {
  const changed = fieldsOf(form).filter((field) => valueOf(field) !== draft.atFirst[idOf(field)]);
  const entries = { ...draft.stale };
  for (const field of changed) entries[idOf(field)] = [draft.atFirst[idOf(field)], valueOf(field)];
  const worthKeeping = changed.some(isTyped) || Object.keys(draft.stale).length;
  stored((storage) => (worthKeeping ? storage.setItem(draft.key, JSON.stringify({ at: Date.now(), entries })) : storage.removeItem(draft.key)));
}

function begin(form, address) {
  const { pathname, searchParams } = new URL(address);
  searchParams.delete("unfold");
  const key = PREFIX + JSON.stringify([account, pathname, `${searchParams}`, byId("dialog-title").textContent]);
  draft = { key, stale: {}, atFirst: Object.fromEntries(fieldsOf(form).map((field) => [idOf(field), valueOf(field)])) };
  const entries = stored((storage) => JSON.parse(storage.getItem(key)).entries) ?? {};
  const drafted = fieldsOf(form).filter((field) => entries[idOf(field)] && entries[idOf(field)][1] !== valueOf(field));
  let restored = false;
  for (const field of drafted) {
    const [was, typed] = entries[idOf(field)];
    const gone = field.options && ![...field.options].some(({ value }) => value === typed);
    if (was === valueOf(field) && !gone) {
      put(field, typed);
      restored = true;
    } else if (isTyped(field)) offer(field, was, typed);
  }
  if (restored || Object.keys(draft.stale).length) announce(form, restored);
  if (Object.keys(entries).length) tellOfChange(form);
}

const tellOfChange = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));
const button = (label, onclick) => make("button", { type: "button", onclick }, label);

/** The field has a newer value than the draft began from, so the writer sees both and chooses. */
function offer(field, was, typed) {
  draft.stale[idOf(field)] = [was, typed];
  const use = button("Use my draft", () => {
    delete draft.stale[idOf(field)];
    put(field, typed);
    note.remove();
    field.focus();
    tellOfChange(field.form);
  });
  const words = make("p", {}, make("b", {}, `${field.labels[0]?.textContent ?? "This"} changed since your draft, which had:`));
  const note = make("div", { className: "callout stale" }, words, make("p", { className: "written" }, typed || "(empty)"), use);
  (field.closest(".fields") ?? field.closest(".field")).after(note);
  field.closest("details")?.setAttribute("open", "");
}

function announce(form, restored) {
  const discard = button("Discard", () => {
    form.reset();
    for (const note of dialog.querySelectorAll(".draft, .stale")) note.remove();
    draft.stale = {};
    byId("dialog-title").focus();
    tellOfChange(form);
  });
  const words = restored ? "Your unsaved draft is back." : "You have an older draft.";
  form.before(make("div", { className: "callout draft" }, make("p", { role: "status" }, words), discard));
}

on("dialog:shown", ({ detail: { address, request } }) => {
  const form = dialog.querySelector("form[data-drafts]");
  draft = sentFrom.get(request?.sent) ?? null;
  if (account && form && !request?.sent && !form.querySelector("[type=password]")) begin(form, address);
});

on("input", ({ target }) => {
  const form = target.closest("dialog form[data-drafts]");
  if (draft && form) keep(form);
});

on("htmx:beforeRequest", ({ detail: { requestConfig: request } }) => {
  if (draft && request.sent && request.fromDialog && !sentFrom.has(request.sent)) sentFrom.set(request.sent, draft);
});

on("tap:ended", ({ detail: { xhr, request } }) => {
  const from = sentFrom.get(request.sent);
  if (!from || xhr.status === 0 || xhr.status >= 500) return; // it may be tried again
  sentFrom.delete(request.sent);
  const signedOut = new URL(xhr.getResponseHeader("HX-Redirect") ?? "", location).searchParams.has("unsaved");
  const asksMore = xhr.getResponseHeader("HX-Retarget") === "#dialog" && dialog.querySelector("form");
  if (xhr.status < 400 && !signedOut && !asksMore) stored((storage) => storage.removeItem(from.key));
});

stored((storage) => {
  for (const key of Object.keys(storage).filter((one) => one.startsWith(PREFIX))) {
    if (Date.now() - JSON.parse(storage.getItem(key)).at > KEPT_MS) storage.removeItem(key);
  }
});
