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
}

function copy(button) {
  // Not the clipboard API, which a plain-HTTP home network lacks.
  getSelection().selectAllChildren(button.closest("div").querySelector(".secret"));
  if (document.execCommand("copy")) button.textContent = "Copied";
}

on("input", ({ target }) => {
  const chosen = [...(target.list?.options ?? [])].find((option) => option.value === target.value);
  for (const [name, value] of Object.entries(JSON.parse(chosen?.dataset.fills ?? "{}"))) {
    target.form.elements[name].value = value;
  }
});
