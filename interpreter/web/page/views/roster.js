// Who is here: the invitation, your name, and the seats.

import { h } from "../logic/dom.js";
import { ask, become, giveName, set, sitsNext, state } from "../logic/store.js";
import { button, field, panel, select } from "./forms.js";
import { listOf } from "./text.js";

const NAME_LENGTH = 20;

export function invitation() {
  const { invitations, network } = state;
  const { link, code } = invitations[network] ?? invitations[0];
  const networks = invitations.map((each) => new URL(each.link).hostname);
  const isLocal = networks[0] === "127.0.0.1";
  return panel(
    "Invite",
    h("img.code", { src: code, alt: "QR code of the guests’ link" }),
    h("p.link", {}, h("a", { href: link, target: "_blank" }, link)),
    isLocal
      ? h("p.faint", {}, "This link works on this computer only. For phones, start the table with --lan.")
      : h("p.faint", {}, "Guests on the same Wi-Fi scan the code."),
    h("p.link", {}, h("a", { href: `${link}#watch`, target: "_blank" }, "Open a screen for all to watch")),
    networks.length > 1 &&
      field("Network", "", select(network, [...networks.entries()], (at) => set({ network: Number(at) }))),
  );
}

export function nameBox(/** @type {Props} */ props) {
  return h("input", { maxlength: NAME_LENGTH, autocomplete: "nickname", enterkeyhint: "done", ...props });
}

export function roster() {
  const { you, room, hostPanel } = state;
  const rename = nameBox({
    class: "name",
    value: you.name,
    onchange: (event) => giveName(event.target.value),
  });
  const isSeated = sitsNext(you.name);
  const leaving = room.seats.filter(({ name, isHeld }) => isHeld && !sitsNext(name));
  const isChanging = String(room.seats.map(({ name }) => name)) !== String(room.nextSeats.map(({ name }) => name));
  const confirm = (/** @type {"leave" | "signOut"} */ kind) => () => set({ dialog: { kind } });
  return panel(
    "Players",
    you.name && field("Your name", "", rename),
    hostPanel && seatCount(hostPanel.players),
    isChanging && h("p.notice", {}, "These are the seats from the next hand."),
    h("ol.roster", {}, room.nextSeats.map(seatRow)),
    !state.result && leaving.map(({ name }) => h("p.field", {}, `${name} is still in this hand`, handOver(name))),
    room.standing.length > 0 && h("p.faint", {}, `Without a seat: ${listOf(room.standing)}`),
    hostPanel && removeButtons(),
    !you.name && button("plain", () => (location.hash = ""), "Join the game"),
    isSeated && room.hasBegun && button("plain", confirm("leave"), "Give up my seat"),
    you.name && !hostPanel && button("plain", confirm("signOut"), "Not ", h("bdi", {}, you.name), "?"),
  );
}

/** What is asked before someone gives up their seat, or their name in this browser. */
export function confirmation(/** @type {"leave" | "signOut"} */ kind) {
  const { name } = state.you;
  const close = () => set({ dialog: null });
  function leave() {
    close();
    ask({ do: "leave" });
  }
  const text =
    kind === "leave"
      ? "What you have won or lost stays yours. A bot finishes any hand that you are in."
      : `${name} keeps the seat, and the table waits for them. You can go back to being ${name}.`;
  return h(
    "div.panel",
    {},
    h("p", {}, text),
    button("primary", close, kind === "leave" ? "Stay" : `Stay as ${name}`),
    kind === "leave" ? button("plain", leave, "Give it up") : button("plain", () => become(""), "Join as someone else"),
  );
}

/** Those who wait for the host: to be let back in, or for a seat. */
export function arrivals(/** @type {HostPanel} */ { claims, waiting }) {
  const rows = [
    ...claims.map((guest) => [
      h("p", {}, `Someone asks to come back as ${guest}, with ${guest}’s seat and winnings.`),
      state.room.seats.some((it) => it.name === guest && it.isPresent) &&
        h("p.notice", {}, `${guest}’s own page is still open, so ask them first.`),
      button("primary", () => ask({ do: "admit", guest, admitted: true }), `Let ${guest} back in`),
      button("plain", () => ask({ do: "admit", guest, admitted: false }), `That is not ${guest}`),
    ]),
    ...waiting.map((guest) => button("primary", () => ask({ do: "seat", guest }), `Seat ${guest}`)),
  ];
  return rows.length > 0 && panel("At the door", rows);
}

function seatCount(/** @type {HostPanel["players"]} */ { least, most }) {
  if (least === most) return null;
  const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more);
  const choose = (/** @type {string} */ count) => ask({ do: "players", count: Number(count) });
  return field("Seats", "", select(state.room.nextSeats.length, counts.map((n) => [n, n]), choose));
}

/** @param {Seat} occupied @param {number} seat */
function seatRow({ name, isHeld, isPresent, bot }, seat) {
  const remark = name === state.you.name ? "you" : isPresent ? "here" : "offline";
  return h(
    "li",
    { key: seat, class: isHeld && "held" },
    state.hostPanel ? occupantSelect(seat, state.hostPanel.bots) : h("bdi", {}, name),
    h("small", {}, isHeld ? remark : state.hostPanel ? name : bot),
    isHeld && state.room.hasBegun && handOver(name),
  );
}

/** For someone who has a seat in the hand that is on the table. */
function handOver(/** @type {string} */ name) {
  const seat = state.room.seats.findIndex((it) => it.name === name);
  if (seat < 0 || !(state.hostPanel || name === state.you.name)) return null;
  const { bot } = state.room.seats[seat];
  return button("plain", () => ask({ do: "away", seat, away: !bot }), bot ? "Hand back" : "Hand to a bot");
}

/** @param {number} seat @param {string[]} bots */
function occupantSelect(seat, bots) {
  const { name, isHeld, bot } = state.room.nextSeats[seat];
  const /** @type {Occupant[]} */ occupants = [
    ...everyone().map((guest) => ({ guest })),
    ...[...new Set(bot && !isHeld ? [...bots, bot] : bots)].map((each) => ({ bot: each })),
  ];
  return select(
    JSON.stringify(isHeld ? { guest: name } : { bot }),
    occupants.map((who) => [JSON.stringify(who), "guest" in who ? who.guest : `Bot: ${who.bot}`]),
    (who) => ask({ do: "seat", seat, .../** @type {Occupant} */ (JSON.parse(who)) }),
    { "aria-label": `Seat ${seat + 1}` },
  );
}

function everyone() {
  const { nextSeats, standing } = state.room;
  return [...nextSeats.filter(({ isHeld }) => isHeld).map(({ name }) => name), ...standing];
}

function removeButtons() {
  const guests = state.room.standing.filter((name) => name !== state.room.host);
  return guests.map((guest) => button("plain", () => ask({ do: "remove", guest }), `Send ${guest} away`));
}
