// Keeps the page connected and up to date, and sends what the player chooses. draw.js makes the elements.

import * as draw from "./draw.js";

const SILENCE_MS = 10000; // The server sends a heartbeat every 4 seconds.
const RETRY_MS = 2000;
const SMALLEST = 0.6;

const drawn = new Map();
let view = null;
let stream = null;
let timer = 0;
let heardAt = null;

// A part is drawn again only if it has changed, so that focus and a half-made choice survive other news.
function show(id, make, ...data) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const part = document.getElementById(id);
  const children = make(...data).filter(Boolean);
  part.replaceChildren(...children);
  part.hidden = !children.length;
}

function update(next) {
  const before = view;
  view = next;
  const own = view.party.find((sheet) => sheet.name === view.you) ?? null;
  const others = view.party.filter((sheet) => sheet !== own && !sheet.gone && sheet.ailments.length);
  const answer = (ticket) => (text) => send("answer", { ticket, answer: text });
  show("headline", draw.headline, view.title, view.now, view.next, own?.turn);
  show("question", (asked, ticket) => draw.question(asked, ticket && answer(ticket)), view.question, view.ticket);
  const claim = (name) => send("claim", { name });
  show("picker", (characters, you) => draw.picker(characters, you, claim), view.characters, view.you);
  show("you", draw.ownSheet, own);
  show("order", draw.order, view.order, view.you);
  show("party", draw.party, others);
  show("log", draw.log, view.log);
  fitToScreen();
  document.title = `${view.ticket ? "Your answer" : view.now || view.title} · Wound Tracker`;
  if (before) announce(before);
  if (view.ticket && view.ticket !== before?.ticket) {
    scrollTo(0, 0);
    document.getElementById("question-title").focus({ preventScroll: true });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  } else if (before && view.you && view.you !== before.you) {
    document.querySelector("#you h2").focus();
  }
}

// Nobody can scroll a television, so a long list is made smaller until it fits.
function fitToScreen() {
  for (const part of document.querySelectorAll("#order, #party, .lead")) {
    const list = part.querySelector(":scope > ol, :scope > div, #question");
    if (!list) continue;
    let size = 1;
    list.style.zoom = size;
    while (draw.isWide() && size > SMALLEST && part.scrollHeight > part.clientHeight) list.style.zoom = size -= 0.05;
  }
}

// A screen reader is told the new lines of the log, and not the whole page again.
function announce(before) {
  const [now, earlier] = [view.log, before.log].map((log) => log.map((line) => line.text));
  const fresh = now.findIndex((_, at) => now.slice(at).every((text, place) => text === earlier[place]));
  const lines = (fresh >= 0 ? now.slice(0, fresh) : earlier.length ? [] : now).reverse();
  if (lines.length) document.getElementById("news").replaceChildren(draw.element("p", {}, lines.join(" ")));
}

// Returns what went wrong, or nothing.
async function send(path, body) {
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
    return response.ok ? "" : await response.text();
  } catch {
    return "The GM's computer did not answer. Try again, or tell the GM.";
  }
}

function setStale(stale) {
  const notice = document.getElementById("stale");
  if (notice.hidden !== stale) return;
  const time = heardAt?.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const advice = "Reconnecting… If this lasts, scan the GM's code again.";
  notice.hidden = !stale;
  notice.textContent = stale ? `${time ? `Out of date since ${time}.` : "Not connected."} ${advice}` : "";
  document.body.classList.toggle("stale", stale);
}

// A browser's own reconnection gives up after one error, and iOS ends a stream without a word. So we do it ourselves.
function connect() {
  disconnect();
  if (document.hidden) return;
  if (heardAt && Date.now() - heardAt > SILENCE_MS) setStale(true);
  stream = new EventSource("events");
  stream.onmessage = (event) => {
    heard();
    update(JSON.parse(event.data));
  };
  stream.addEventListener("heartbeat", heard);
  stream.onerror = lost;
  timer = setTimeout(lost, SILENCE_MS);
}

function disconnect() {
  clearTimeout(timer);
  stream?.close();
}

function heard() {
  heardAt = new Date();
  setStale(false);
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

function lost() {
  disconnect();
  setStale(true);
  timer = setTimeout(connect, RETRY_MS);
}

document.addEventListener("visibilitychange", connect);
addEventListener("resize", fitToScreen);
addEventListener("online", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", disconnect);
connect();
