/* All that a page does with no signal: say that its buttons need one, and watch for it to return. */
const RETRY_MS = 2000;
const TIMEOUT_MS = 20_000;
const NEEDS_SIGNAL = "main button, main a[download]";
const notice = document.getElementById("notice");
const tabs = document.querySelector(".tabs");

for (const control of document.querySelectorAll(NEEDS_SIGNAL)) {
  control.setAttribute("aria-disabled", "true");
  control.title = "Needs a connection";
}

document.getElementById("offer").hidden = true;
addEventListener("click", (event) => {
  notice.hidden = !event.target.closest(NEEDS_SIGNAL);
  if (notice.hidden) return;
  event.preventDefault();
  notice.firstElementChild.textContent = "That needs a connection. Nothing was done, or saved for later.";
});

// On a phone, a tab's content would open below the fold.
const fromAnotherTab = [...(tabs?.children ?? [])].some(({ href }) => href === document.referrer && href !== location.href);
if (fromAnotherTab && tabs.getBoundingClientRect().top > innerHeight / 2) tabs.scrollIntoView();

async function isBack() {
  // Asking for any other page could use up its message, or its link.
  const address = document.getElementById("kept") ? location.pathname : document.body.dataset.health;
  const options = { method: "HEAD", headers: { "HX-Request": "true", "X-Unseen": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const reply = await fetch(address, options).catch(() => null);
  return reply?.status < 500;
}

async function watch() {
  if (!document.hidden && (await isBack())) location.reload();
  else setTimeout(watch, RETRY_MS);
}
setTimeout(watch, RETRY_MS / 2);
