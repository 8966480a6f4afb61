/* Keys that stand for buttons. */
import { live, on } from "./page.js";

on("keydown", (event) => {
  const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (plain && /^[ae]$/.test(event.key) && event.target.closest(".fight")) {
    event.preventDefault();
    live.querySelector(`.key-${event.key}`)?.click();
  }
});
