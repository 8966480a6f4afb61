/* What has been unfolded stays so when the page is drawn anew. */
import { byId, live, on } from "./page.js";

let unfolded = [];

on("live:drawing", () => (unfolded = [...live.querySelectorAll("details[id][open]")].map(({ id }) => id)));
on("live:drawn", () => unfolded.forEach((id) => byId(id)?.setAttribute("open", "")));
