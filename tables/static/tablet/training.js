// Practising payouts at a training table, and the timed test. The server deals and marks both.

import { newKey, request } from "./api.js";
import { actionNames, drawCard } from "./cards.js";
import { button, h } from "./dom.js";
import { field, form, sheet, tell } from "./sheet.js";
import { spotName } from "./spots.js";
import { _, amountHint, decimalMark, money, typedAmount } from "./text.js";

// Returns the server's answer, or undefined if it refuses or the dealer gives up trying.
async function send(table, title, route, body) {
  const headers = { "Idempotency-Key": newKey() };
  for (;;) {
    const { status, data } = await request(`tables/${table.code}/${route}/`, { token: table.token, body, headers });
    if (status === 201) return data;
    if (status) return tell(title, data.detail);
    const again = await sheet(title, (done) => [h("p", data.detail), h(".choices", button(_("Try again"), () => done(true), "go"))]);
    if (!again) return;
  }
}

const pile = (cards, ...captions) => h(".pile", h(".cards", { dir: "ltr" }, cards.map(drawCard)), captions.map((text) => text && h("b", text)));

function drawQuestion({ dealer, hands, insurance, side_bets, first_cards }) {
  const names = actionNames();
  const piles = hands.map(({ cards, bet, double, free, even_money, surrendered }) => {
    const stakes = [`${_("Bet")} ${money(bet)}`, double && `${names.double} ${money(double)}`, free && _("Of which free: {amount}", { amount: money(free) })];
    return pile(cards, ...stakes, even_money && names["even-money"], surrendered && (double ? _("Rescue") : names.surrender));
  });
  const sides = Object.entries(side_bets).map(([spot, amount]) => `${spotName(spot)} ${money(amount)}`);
  return h(
    ".question",
    pile(dealer, _("Dealer")),
    piles,
    insurance && pile([], `${_("Insurance")} ${money(insurance)}`),
    hands.length > 1 && first_cards.length > 0 && pile(first_cards, _("First two cards")),
    sides.length > 0 && pile([], ...sides),
  );
}

const ask = (title, question) =>
  sheet(
    title,
    (done) => {
      const submit = ({ net }) => (typedAmount(net) === null ? amountHint() : done(typedAmount(net)));
      const label = _("What the player gained. Put a minus before a loss.");
      return [drawQuestion(question), form([field(label, { name: "net", inputmode: "none", required: "" })], _("OK"), submit, { extraKeys: [decimalMark(), "-"] })];
    },
    "wide",
  );

const drawMark = (question, answer, { right, net, why }) => [
  h("h3", right ? _("Right") : _("It is {net}, and you said {answer}.", { net: money(net), answer: money(answer) })),
  drawQuestion(question),
  why.map((line) => h("p", line)),
];

// Asks one set of questions. Returns the result, with each mark drawn, or undefined if it was left.
async function sit(table, title, timed) {
  const asked = await send(table, title, "payout-tests", { timed });
  if (!asked) return;
  const { test, questions } = asked;
  const answers = [];
  for (const question of questions) {
    const answer = await ask(timed ? `${title} ${answers.length + 1}/${questions.length}` : title, question);
    if (answer === undefined) return;
    answers.push(answer);
  }
  const result = await send(table, title, "payout-tests/answers", { test, answers });
  if (!result) return;
  const marks = result.marks.map((mark, index) => ({ ...mark, drawn: drawMark(questions[index], answers[index], mark) }));
  return { marks, seconds: result.seconds };
}

async function practise(table) {
  const title = _("Practise payouts");
  for (;;) {
    const result = await sit(table, title, false);
    const draw = (done) => [result.marks[0].drawn, h(".choices", button(_("Next"), () => done(true), "go"))];
    if (!result || !(await sheet(title, draw, "wide"))) return;
  }
}

async function takeTest(table) {
  const title = _("Timed test");
  const about = _("There are 20 payouts. Your accuracy and speed go on your page, and so does a test that you leave.");
  const isReady = await sheet(title, (done) => [h("p", about), h(".choices", button(_("Begin"), () => done(true), "go"))]);
  const result = isReady && (await sit(table, title, true));
  if (!result) return;
  const { marks, seconds } = result;
  const wrong = marks.filter(({ right }) => !right);
  const figures = { right: marks.length - wrong.length, asked: marks.length, seconds: money((seconds / marks.length).toFixed(1)) };
  const summary = _("{right} of {asked} are right, in {seconds} seconds each.", figures);
  sheet(title, () => [h("p", summary), wrong.map(({ drawn }) => drawn)], "wide");
}

export const trainingItems = (table) => [
  [_("Practise payouts"), () => practise(table)],
  [_("Timed test"), () => takeTest(table)],
];
