/* The board's cards keep their places while the GM's pointer is among them. */
import { focusedPlace, returnTo } from "./focus.js";
import { live, on } from "./page.js";

let held = null; // the cards' ids, in the order to keep

function order(place) {
  for (const list of live.querySelectorAll(".cards")) {
    list.append(...[...list.children].sort((a, b) => place(a) - place(b)));
  }
}

on("live:drawing", () => {
  const among = live.querySelector(".cards:hover") && matchMedia("(hover: hover)").matches;
  held = among && [...live.querySelectorAll(".card")].map((card) => card.id);
});

on("live:drawn", () => held && order((card) => held.indexOf(card.id) >>> 0));

on("pointermove", ({ target }) => {
  if (!held || target.closest?.(".cards, dialog")) return;
  held = null;
  const focused = focusedPlace();
  order((card) => card.dataset.rank);
  if (focused) returnTo(focused);
});
