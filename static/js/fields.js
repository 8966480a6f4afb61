/* The small helps inside a form. */
import { on } from "./page.js";

function enter(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-step]")) step(button);
  if (button?.matches("[data-ticks]")) tickAllOrNone(button.closest("fieldset"));
  if (button?.matches("[data-copies]")) copy(button);
});

function step(button) {
  const input = button.parentElement.querySelector("input");
  const value = Number(input.value.normalize("NFKC").replace("−", "-")) || 0;
  enter(input, button.dataset.step === "flip" ? -value : value + Number(button.dataset.step));
}

function tickAllOrNone(group) {
  const tick = Boolean(group.querySelector("input:not(:checked)"));
  for (const box of group.querySelectorAll("input")) box.checked = tick;
  group.dispatchEvent(new Event("input", { bubbles: true }));
}

function copy(button) {
  // Not the clipboard API, which a plain-HTTP home network lacks.
  getSelection().selectAllChildren(button.closest("div").querySelector(".secret"));
  if (document.execCommand("copy")) button.textContent = "Copied";
}

// What is typed replaces the number that a field came with, and does not join it.
const NUMBER = "input:is([inputmode=numeric], [inputmode=decimal])";
const clicked = new WeakSet();

on("focusin", ({ target }) => target.matches(NUMBER) && target.select());

// A click puts the caret back among the digits. Only a second click means to.
on("click", ({ target }) => {
  if (!target.matches(NUMBER) || clicked.has(target)) return;
  clicked.add(target);
  if (target.value === target.defaultValue) target.select();
});

on("beforeinput", (event) => {
  const { target, data } = event;
  if (!(event.cancelable && target.matches(NUMBER) && target.value === "0" && /^\d+$/.test(data))) return;
  event.preventDefault();
  enter(target, data);
});

// Only choosing a suggestion fills a form, and the form then says what went where.
on("change", ({ target: list }) => {
  if (!list.matches("[data-suggests]") || !list.value) return;
  const { elements } = list.form;
  const told = [];
  enter(elements[list.dataset.suggests], list.value);
  for (const [name, value] of Object.entries(JSON.parse(list.selectedOptions[0].dataset.fills))) {
    const field = elements[name];
    if (!field || field.value === String(value)) continue;
    enter(field, value);
    field.closest("details")?.setAttribute("open", "");
    told.push(`${field.labels[0].textContent} ${field.value.replace("-", "−")}`);
  }
  list.nextElementSibling.textContent = told.length ? `Filled in: ${told.join(", ")}.` : "";
});
