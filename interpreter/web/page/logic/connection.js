// The socket to the table, which finds its way back after sleep or a lost network.
// Nothing is queued while it is down: a move made then would be made at a table that has changed.

const QUIET_MS = 2000; // After so long with no word, the table is asked whether it is there.
const DOUBT_MS = 1500; // It says something every second while it works on a request.
const GIVE_UP_MS = 5000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const /** @type {Reply} */ UNANSWERED = { refused: "The table could not be reached.", isUnanswered: true };

/** Gives a function that sends a request and promises the reply.
 * @param {() => PageMessage} greeting @param {(update: Partial<Parts>) => void} onUpdate
 * @param {(isUp: boolean) => void} onLine @returns {(request: PageMessage) => Promise<Reply>} */
export function connect(greeting, onUpdate, onLine) {
  let /** @type {WebSocket | null} */ socket = null;
  let timer = 0;
  let retryMs = FIRST_RETRY_MS;
  let isExpecting = false;
  const /** @type {((reply: Reply) => void)[]} */ awaited = [];

  /** @param {number} ms @param {() => void} action */
  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  // A socket whose network has gone does not close. It only falls silent.
  function send(/** @type {PageMessage} */ message) {
    socket?.send(JSON.stringify(message));
    if (!isExpecting) after(DOUBT_MS, doubt);
    isExpecting = true;
  }

  function doubt() {
    onLine(false);
    after(GIVE_UP_MS, lose);
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}${location.pathname}`);
    socket.onopen = () => send(greeting());
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = lose;
    after(GIVE_UP_MS, lose);
  }

  function receive(/** @type {ServerMessage} */ { reply, ...update }) {
    [retryMs, isExpecting] = [FIRST_RETRY_MS, false];
    after(QUIET_MS, probe);
    if (Object.keys(update).length) onUpdate(update);
    if (reply) awaited.shift()?.(reply);
    onLine(true);
  }

  function probe() {
    if (!socket) open();
    else if (socket.readyState === WebSocket.OPEN) send({ do: "ping" });
  }

  function lose() {
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    [socket, isExpecting] = [null, false];
    onLine(false);
    for (const resolve of awaited.splice(0)) resolve(UNANSWERED);
    after(retryMs, open);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  }

  addEventListener("offline", lose);
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", probe);
  open();

  return (request) => {
    if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(UNANSWERED);
    send(request);
    return new Promise((resolve) => awaited.push(resolve));
  };
}
