/* One line that says why a tap did not go through, perhaps with a button. */
import { byId, dialog, on } from "./page.js";

const [notice, button] = [byId("notice"), byId("offer")];
let shown = {};

// Behind a modal dialog, nothing can be read or tapped.
const bringToFront = () => (dialog.open ? dialog : document.body).append(notice);

/** An offer is a `label` and what to do to `accept` it. `lapse` runs when the notice goes. */
export function tell(message, options = {}) {
  hush();
  shown = options;
  bringToFront();
  Object.assign(button, { hidden: !options.label, textContent: options.label ?? "" });
  notice.classList.toggle("calm", Boolean(options.calm));
  notice.hidden = false;
  notice.firstElementChild.textContent = message;
}

export function hush() {
  shown.lapse?.();
  shown = {};
  notice.hidden = true;
  document.body.append(notice);
}

// One tap's failure outlasts the dialog that another tap brings.
on("htmx:beforeSwap", ({ detail }) => detail.target === dialog && document.body.append(notice));
on("dialog:shown", () => notice.hidden || bringToFront());

on("click", ({ target }) => {
  const control = target.closest("button");
  if (!control) return;
  if (control === button) shown.accept(button);
  if (control.id === "dismiss") hush();
  if (control.dataset.why) tell(control.dataset.why);
  if (control.dataset.hides) control.closest(control.dataset.hides).hidden = true;
});
