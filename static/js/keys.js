/* Keys that stand for buttons: those of a fight, and the faces of a real die. */
import { byId, dialog, live, on } from "./page.js";

on("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const faces = [...dialog.querySelectorAll("[name=_dice]")];
  if (event.repeat) {
    // A held Enter would press whichever button took the focus next.
    if (event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  } else if (faces.length && /^\d$/.test(event.key)) {
    typeDigit(faces, Number(event.key));
  } else if (faces.length && event.key === "Backspace") {
    if (begun(faces)) byId("dialog-title").focus();
    else dialog.querySelector(".takes-back")?.click();
  } else if (/^[agefr]$/.test(event.key) && !dialog.open && event.target.closest(".fight, .awaited")) {
    event.preventDefault();
    live.querySelector(`.key-${event.key}`)?.click();
  }
});

const mayGoOn = (faces, face) => face * 10 <= faces.length;

function begun(faces) {
  const face = faces.indexOf(document.activeElement) + 1;
  return mayGoOn(faces, face) ? face : 0;
}

/** On a D20, 1 may be the start of 14. It takes the focus, and waits for a digit or for Enter. */
function typeDigit(faces, digit) {
  const face = begun(faces) * 10 + digit;
  faces[face - 1]?.focus();
  if (!mayGoOn(faces, face)) faces[face - 1]?.click();
}
