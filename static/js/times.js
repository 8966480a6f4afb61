/* The server writes real times in UTC, and the reader gets them by their own clock. */
import { on } from "./page.js";

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

on("dialog:shown", showLocalTimes);
on("live:drawn", showLocalTimes);
showLocalTimes();
