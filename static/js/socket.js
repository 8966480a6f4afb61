/* The push socket. It says "revision N" on each change, and every two seconds besides. */
import { byId, emit, on } from "./page.js";

const SILENCE_MS = 4200;
const RETRY_MS = 2000;
const WORDS = { live: "Live", polling: "Live, by polling", reconnecting: "Reconnecting" };
const link = byId("link");
let channel, socket, triedAt;
let heardAt = -Infinity;

export const isHeard = () => performance.now() - heardAt < SILENCE_MS;

export function mark(state) {
  if (state === "reconnecting") emit("socket:lost");
  if (link.dataset.state !== state) Object.assign(link, { textContent: WORDS[state] }).dataset.state = state;
}

export function listenTo(next) {
  if (!channel) {
    setInterval(watch, 400);
    on("visibilitychange", watch);
  }
  channel = next;
  if (isHeard()) heardAt = performance.now(); // a change of channel is no fault, so it gets its time
  connect();
}

function connect() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  triedAt = performance.now();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/live/${channel}`);
  socket.onmessage = ({ data }) => {
    heardAt = performance.now();
    mark("live");
    emit("socket:revision", Number(data.split(" ")[1]));
  };
  socket.onclose = () => {
    heardAt = -Infinity;
    if (link.dataset.state === "live") mark("reconnecting");
    emit("socket:silent");
  };
}

function watch() {
  if (isHeard()) return;
  if (link.dataset.state === "live") mark("reconnecting");
  const stuck = socket.readyState === WebSocket.CONNECTING;
  if (document.hidden || performance.now() - triedAt < (stuck ? SILENCE_MS : RETRY_MS)) return;
  if (socket.readyState !== WebSocket.CLOSED) emit("socket:silent");
  connect();
}
