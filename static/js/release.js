/* A page left open over an upgrade loads the new script and styles, once that interrupts nothing. */
import { dialog, live, on } from "./page.js";
import { isSaving } from "./taps.js";

on("htmx:afterRequest", ({ detail: { xhr, requestConfig: request } }) => {
  const release = request.elt === live && xhr.getResponseHeader("X-Revision") && xhr.getResponseHeader("X-Release");
  if (release && release !== live.dataset.release && !dialog.open && !isSaving()) location.reload();
});
