/* Swallows the second half of a double tap, which may land on whatever took the first one's place. */
import { identity, on } from "./page.js";

const DOUBLE_MS = 350;
const BOUNCE_MS = 60;
const FINGER_PX = 32;
const NO_TAP = { at: -Infinity };
let first = NO_TAP;
let byMouse = true;

// On iOS, a click says that it came from a mouse, and that it is the first.
on("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"));

function isSecondHalf({ timeStamp, detail: clicks, clientX, clientY }, control) {
  const since = timeStamp - first.at;
  const same = control && identity(control) === first.control;
  if (same && since < BOUNCE_MS) return true;
  if (since >= DOUBLE_MS || !clicks) return false; // a key makes no clicks
  return byMouse ? clicks > 1 : same || Math.hypot(clientX - first.x, clientY - first.y) < FINGER_PX;
}

// On the window, to stop it before any other listener hears of it.
addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (isSecondHalf(event, control)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (control && !control.dataset.step) {
    first = { at: event.timeStamp, x: event.clientX, y: event.clientY, control: identity(control) };
  } else first = NO_TAP; // a stepper counts every tap, and a double click in a field selects
}, true);
