// Steps through the hands of a review. Every text from a hand is set as text, never as markup.

/**
 * @typedef {{ name: string, position: string, cards: string }} Seat
 *
 * @typedef {object} Step One moment of a hand. The lists go by seat.
 * @property {string} text
 * @property {string} board
 * @property {string} pot
 * @property {string[]} stacks
 * @property {string[]} bets Empty for no bet.
 * @property {boolean[]} folded
 * @property {(string | null)[]} shown
 *
 * @typedef {object} Decision
 * @property {number} step The step after which the player is to act.
 * @property {number} seat
 * @property {string} street
 * @property {string} pot
 * @property {string} played
 * @property {{ bot: string, action: string, why: string }[]} answers
 * @property {boolean} differs
 * @property {number | null} equity
 * @property {number} odds 0 with nothing to call.
 *
 * @typedef {{ title: string, about: string, seats: Seat[], steps: Step[], decisions: Decision[] }} Hand
 * @typedef {{ hands: Hand[], spots: [hand: number, decision: number][] }} Data
 */

/** @type {Record<string, [sign: string, name: string]>} */
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const spots = data.spots.map(([hand, at]) => ({ hand: data.hands[hand], decision: data.hands[hand].decisions[at] }));
const slider = /** @type {HTMLInputElement} */ (byId("step"));
const faceUp = /** @type {HTMLInputElement} */ (byId("face-up"));
const shown = { spot: 0, step: 0 };

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} cards Such as `AsKd`, with `??` for a card that is face down. */
function drawCards(cards) {
  return (cards.match(/../g) ?? []).map(([rank, suit]) => {
    const face = SUITS[suit];
    const card = face ? element("span", `card ${suit}`, rank + face[0]) : element("span", "card down");
    card.setAttribute("role", "img");
    card.setAttribute("aria-label", face ? `${rank} of ${face[1]}` : "face down");
    return card;
  });
}

/**
 * Where a seat is, from -1 to 1 each way. The seats go clockwise round a rounded rectangle, from the bottom.
 * @param {number} turn Its share of the way round.
 */
function placeAt(turn) {
  const squared = (/** @type {number} */ side) => Math.sign(side) * Math.abs(side) ** 0.7;
  const [x, y] = [squared(-Math.sin(2 * Math.PI * turn)), squared(Math.cos(2 * Math.PI * turn))];
  // On a narrow table, a bet that is level with the board moves below it.
  return `--x: ${x.toFixed(3)}; --y: ${y.toFixed(3)}; --nudge: ${Math.abs(y) < 0.2 ? 4 : 0}em`;
}

/**
 * @param {Hand} hand
 * @param {Step} step
 * @param {number} viewer The seat at the bottom, whose cards are up.
 * @param {number | undefined} acting
 */
function drawSeats(hand, step, viewer, acting) {
  return hand.seats.flatMap(({ name, position, cards }, seat) => {
    const isUp = faceUp.checked || seat === viewer || seat === acting;
    const hidden = step.folded[seat] ? "" : "????";
    const held = step.shown[seat] ?? (isUp && cards !== "????" ? cards : hidden);
    const state = `${step.folded[seat] ? " folded" : ""}${seat === acting ? " acting" : ""}`;
    const lines = [element("b", "", name), element("small", "", position), element("span", "", step.stacks[seat])];
    const plate = element("div", "plate", ...lines);
    plate.title = name;
    const parts = [element("div", `seat${state}`, element("div", "cards", ...drawCards(held)), plate)];
    if (step.bets[seat]) {
      parts.push(element("div", "bet", step.bets[seat]));
    }
    for (const part of parts) {
      part.style.cssText = placeAt((seat - viewer) / hand.seats.length);
    }
    return parts;
  });
}

/**
 * @param {Hand} hand
 * @param {Decision} decision
 */
function drawVerdict(hand, { seat, played, answers, equity, odds }) {
  const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
  const figures = [
    ...(equity === null ? [] : [`equity ${percent(equity)}`]),
    odds > 0 ? `pot odds ${percent(odds)}` : "nothing to call",
  ];
  return [
    element("p", "", `${hand.seats[seat].name} is to act: ${figures.join(", ")}`),
    element("p", "", "Played: ", element("b", "", played)),
    ...answers.flatMap(({ bot, action, why }) => [
      element("p", "", `${bot}: `, element("b", "", action)),
      element("p", "why", why),
    ]),
  ];
}

function draw() {
  const { hand, decision: focus } = spots[shown.spot];
  const step = hand.steps[shown.step];
  const decision = hand.decisions.find((it) => it.step === shown.step);
  byId("title").textContent = `${shown.spot + 1}. ${hand.title}`;
  byId("about").textContent = hand.about;
  byId("board").replaceChildren(...drawCards(step.board));
  byId("pot").textContent = `Pot ${step.pot}`;
  byId("seats").replaceChildren(...drawSeats(hand, step, focus.seat, decision?.seat));
  byId("told").textContent = step.text;
  byId("verdict").replaceChildren(...(decision ? drawVerdict(hand, decision) : []));
  byId("verdict").classList.toggle("differs", decision?.differs ?? false);
  slider.max = String(hand.steps.length - 1);
  slider.value = String(shown.step);
  // A button that is truly disabled would drop the keyboard's focus.
  byId("back").ariaDisabled = String(shown.step === 0);
  byId("on").ariaDisabled = String(shown.step === hand.steps.length - 1);
  byId("earlier").ariaDisabled = String(shown.spot === 0);
  byId("later").ariaDisabled = String(shown.spot === spots.length - 1);
}

/** @param {number} step */
function goToStep(step) {
  shown.step = Math.max(0, Math.min(step, spots[shown.spot].hand.steps.length - 1));
  draw();
}

/** @param {number} spot */
function goToSpot(spot) {
  if (!spots[spot]) {
    return;
  }
  const buttons = byId("spots").querySelectorAll("button");
  buttons[shown.spot].ariaCurrent = null;
  buttons[spot].ariaCurrent = "true";
  const list = /** @type {HTMLElement} */ (byId("spots").parentElement);
  const { offsetTop, offsetHeight } = buttons[spot];
  list.scrollTop = Math.max(offsetTop + offsetHeight - list.clientHeight, Math.min(list.scrollTop, offsetTop));
  shown.spot = spot;
  goToStep(spots[spot].decision.step);
}

function listSpots() {
  const items = spots.map(({ hand, decision }, spot) => {
    const { name, cards } = hand.seats[decision.seat];
    const [first, second] = decision.answers;
    const contrast = second
      ? `${first.action}, or ${second.action}`
      : `played ${decision.played}; bot: ${first.action}`;
    const heading = element("b", "", `${spot + 1}. ${decision.pot} · ${decision.street} · ${cards}`);
    const button = element("button", "", heading, element("span", "detail", `${name}: ${contrast}`));
    button.addEventListener("click", () => {
      goToSpot(spot);
      byId("table").scrollIntoView({ block: "nearest" });
    });
    return element("li", "", button);
  });
  byId("spots").replaceChildren(...items);
}

function listen() {
  const moves = {
    back: () => goToStep(shown.step - 1),
    on: () => goToStep(shown.step + 1),
    earlier: () => goToSpot(shown.spot - 1),
    later: () => goToSpot(shown.spot + 1),
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    arrowleft: moves.back,
    arrowright: moves.on,
    home: () => goToStep(0),
    end: () => goToStep(Number.POSITIVE_INFINITY),
    p: moves.earlier,
    n: moves.later,
  };
  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", move);
  }
  slider.addEventListener("input", () => goToStep(slider.valueAsNumber));
  faceUp.addEventListener("change", draw);
  document.addEventListener("keydown", (event) => {
    const move = keys[event.key.toLowerCase()];
    if (move && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      move();
    }
  });
}

if (spots.length === 0) {
  byId("count").textContent = "There is no disagreement.";
} else {
  byId("count").textContent =
    spots.length === 1 ? "One disagreement" : `${spots.length} disagreements, largest pot first`;
  byId("review").hidden = false;
  listSpots();
  listen();
  goToSpot(0);
}
