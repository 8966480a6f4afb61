/* The focus keeps its place when the page is drawn anew. */
import { byId, findControl, identity, live } from "./page.js";

export const placeOf = (control) => ({ control: identity(control), inAFight: Boolean(control.closest(".fight, .starts-fight, .awaited")) });

export const focusedPlace = (within = live) => within.contains(document.activeElement) && placeOf(document.activeElement);

/** If the control has gone, never to a button that Enter would undo or destroy with. */
export function returnTo({ control, inAFight }) {
  const next = findControl(control) ?? (inAFight && live.querySelector(".key-r, .key-f, .key-a, .starts-fight"));
  const place = next || byId("result") || live;
  if (!next) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}
