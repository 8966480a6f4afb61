/* The one dialog: opening it on the right field, and closing it. */
import { placeOf, returnTo } from "./focus.js";
import { hush } from "./notices.js";
import { byId, dialog, emit, live, on } from "./page.js";

let opener = {};
let focusedId = "";

export function showDialog(address, request) {
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  emit("dialog:shown", { address, request });
  const faulty = dialog.querySelector(".field:has(.errors)");
  // A draft says that it is back at the top of the form, and that must be seen.
  const unfolded = dialog.querySelector(".draft") ? null : new URL(address).searchParams.get("unfold");
  const wanted = dialog.querySelector("form")?.elements[unfolded];
  (faulty?.querySelector("input, select, textarea") ?? wanted ?? byId(focusedId) ?? firstField()).focus();
  faulty?.scrollIntoView({ block: "center" });
  (wanted?.closest("details") ?? wanted)?.scrollIntoView();
}

function firstField() {
  // A phone's keyboard would cover the one-tap choices.
  const typing = matchMedia("(hover: hover)").matches || !dialog.querySelector(".faces, .options");
  const first = dialog.querySelector("input:not([type=hidden]), textarea") ?? dialog.querySelector("select");
  const field = first?.type === "radio" ? (dialog.querySelector(":checked") ?? first) : first;
  return (typing && field) || byId("dialog-title");
}

on("htmx:beforeSwap", ({ detail }) => {
  // A form with errors comes with a failure's status.
  if (detail.xhr.getResponseHeader("HX-Retarget")) Object.assign(detail, { shouldSwap: true, isError: false });
  if (!detail.shouldSwap) return;
  if (detail.target === dialog) {
    focusedId = document.activeElement.matches("dialog .switch") ? document.activeElement.id : "";
  } else if (detail.target === live && (detail.boosted || dialog.contains(detail.requestConfig.fromDialog || null))) {
    dialog.close();
  }
});

on("htmx:afterSettle", ({ detail: { target, xhr, requestConfig } }) => {
  if (target === dialog) showDialog(xhr.responseURL, requestConfig);
});

dialog.addEventListener("close", () => {
  if (dialog.open) return; // the next one has opened already
  if (dialog.contains(byId("notice"))) hush();
  dialog.querySelector("[data-on-close]")?.click();
  dialog.replaceChildren();
  if (!live.contains(document.activeElement)) returnTo(opener);
});

on("click", (event) => {
  const control = event.target.closest("button, a");
  if (control && !dialog.open) opener = placeOf(control);
  if (control ? "closes" in control.dataset : isOnBackdrop(event) && !dialog.querySelector("form")) dialog.close();
});

function isOnBackdrop({ target, clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}
