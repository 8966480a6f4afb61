/* An iPhone's home-screen app has no Back button, and a download would take over its window. */
import { hush, tell } from "./notices.js";
import { on } from "./page.js";

async function fetchFile(address) {
  const reply = await fetch(address);
  const disposition = reply.headers.get("Content-Disposition");
  if (!disposition) throw new Error("Not a file");
  const [, plain, encoded] = disposition.match(/filename(?:="(.*)"|\*=utf-8''(.*))/);
  const blob = await reply.blob();
  return new File([blob], plain ?? decodeURIComponent(encoded), { type: blob.type });
}

function share(file) {
  hush();
  navigator.share({ files: [file] }).catch(({ name }) => {
    // The share sheet opens only just after a tap, and the file may have taken longer.
    if (name !== "AbortError") tell(`${file.name} is ready.`, { label: "Save it", accept: () => share(file) });
  });
}

on("click", (event) => {
  const link = event.target.closest("a[download]");
  if (!link || !navigator.standalone) return;
  event.preventDefault();
  if (!navigator.share) return tell("On this network, the home-screen app cannot save files. Open the site in Safari to download.");
  tell("Fetching the file…", { calm: true });
  fetchFile(link.href).then(share, () => tell("The file could not be fetched. Try again in a moment."));
});
