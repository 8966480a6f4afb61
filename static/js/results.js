/* Says what has just changed: aloud, with a pulse, and in a toast if it is out of view. */
import { tell } from "./notices.js";
import { byId, dialog, live, make, on } from "./page.js";

const toast = byId("toast");
const numbers = () => [...live.querySelectorAll("[data-pulse]")];
const words = (within) => [...within.querySelectorAll(".says")].map((part) => part.textContent);
const shows = (selector) => Boolean(live.querySelector(selector));
let was = null;
let timer = 0;

on("live:drawing", () => {
  was = {
    numbers: new Map(numbers().map((number) => [number.dataset.pulse, number.textContent])),
    result: byId("result")?.dataset.entry,
    turn: byId("your-turn")?.dataset.turn,
    die: byId("your-die")?.dataset.die,
    fighting: shows(".banner.fight"),
    recap: shows(".previously"),
  };
});

on("live:drawn", ({ detail: { tapped } }) => {
  for (const number of numbers()) {
    const old = was.numbers.get(number.dataset.pulse);
    if (old !== undefined && old !== number.textContent) number.classList.add("pulse");
  }
  if (tapped) document.querySelector(".missed")?.remove();
  // Fights and sessions are run from far down the board, and show at its top.
  if (tapped && (shows(".banner.fight") !== was.fighting || (shows(".previously") && !was.recap))) scrollTo(0, 0);
  const [result, turn, die] = ["result", "your-turn", "your-die"].map(byId);
  const said = [];
  if (result && result.dataset.entry !== was.result) {
    said.push(...words(result));
    toast.hidden = true;
    if (tapped && !dialog.open) bringIntoView(result);
  }
  const newTurn = turn && turn.dataset.turn !== was.turn;
  const newDie = die && die.dataset.die !== was.die;
  if (newTurn) said.push("Your turn.");
  if (newDie) said.push("Roll for", ...words(die));
  if (newDie && dialog.open) tell(`A die is wanted of you, behind this: ${words(die)[0]}.`, { calm: true });
  if ((newTurn || (newDie && !tapped)) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  // A new node, so that the same words twice running are still heard.
  if (said.length) byId("announcer").replaceChildren(make("p", {}, said.join(" ")));
});

function bringIntoView(result) {
  const box = (selector) => live.querySelector(selector)?.getBoundingClientRect();
  // A banner asks for the next tap, and must not be covered.
  const banners = box(".pressing");
  const ceiling = Math.max(0, banners?.bottom ?? 0);
  const bar = box(".bar");
  const floor = bar?.bottom >= innerHeight - 1 ? Math.min(bar.top, innerHeight) : innerHeight;
  const { top, bottom, left, right } = result.getBoundingClientRect();
  // Of a long result, half a screen is as much as a toast would show.
  const needed = Math.max(Math.min(bottom, top + innerHeight / 2), box("#result .outcome")?.bottom ?? 0);
  const beside = banners && (left >= banners.right || right <= banners.left);
  if (top >= (beside ? 0 : ceiling) && needed <= floor) return;

  const twin = result.cloneNode(true);
  twin.removeAttribute("id");
  toast.firstElementChild.replaceChildren(twin);
  htmx.process(toast);
  toast.style.setProperty("--ceiling", `${ceiling}px`);
  toast.style.setProperty("--floor", `${floor}px`);
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.hidden = true), Math.max(6000, 60 * twin.innerText.length));
}

on("dialog:shown", () => (toast.hidden = true));
on("pointerdown", ({ target }) => (toast.contains(target) ? clearTimeout(timer) : (toast.hidden = true)));
