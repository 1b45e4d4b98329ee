// The whole screen, put together for one table's equipment.

import { editBets } from "./bets.js";
import { entryName } from "./cards.js";
import { button, h, redraw } from "./dom.js";
import { Felt } from "./felt.js";
import { changeBets, fix, showRounds } from "./fix.js";
import { listen } from "./keyboard.js";
import { Keypad } from "./keypad.js";
import { menu } from "./menu.js";
import { showCorrectedRound } from "./past.js";
import { signIn } from "./people.js";
import { patrons, wantsAttention } from "./patrons.js";
import { SeatKeys } from "./seat_keys.js";
import { Prompt } from "./prompt.js";
import { approve, resolveExpectedRefusal, wantsApproval } from "./refused_taps.js";
import { choose } from "./sheet.js";
import { address, behindChoices, isBehind, spotName } from "./spots.js";
import { _, money } from "./text.js";
import { buyIn } from "./tray.js";

export class Screen {
  #asked = null;
  #warnedOf = null;
  #dealt = null;
  #previous = null;

  /** @param {import("./table.js").Table} table @param {import("./queue.js").Queue} queue @param {import("./help.js").Help} help */
  constructor(table, queue, help) {
    this.help = help;
    this.table = table;
    this.queue = queue;
    const letters = {
      b: () => this.editBets(),
      f: () => fix(table, queue),
      l: () => showRounds(table),
      w: () => queue.add("shoes"),
      y: () => buyIn(table, queue),
      v: () => patrons(table, queue),
      m: () => menu(table, queue),
    };
    const commands = {
      letters,
      deal: () => (table.bets?.length ? queue.add("rounds", { bets: table.bets }) : this.editBets()),
      editBets: (seat) => this.editBets(seat),
      chooseBehind: (seat) => this.#chooseBehind(seat),
      protect: (action, seat) => {
        const offered = table.state.next.offers.some((each) => each.action === action && address(each) === String(seat));
        if (offered || table.behind) this.keypad.play(`${action}:${seat}`);
      },
    };
    const isDealt = Boolean(table.state.rules); // a counted table has nothing that is about cards
    this.felt = isDealt ? new Felt(table, commands) : new SeatKeys(table, queue);
    this.keypad = new Keypad(table, queue, commands);
    this.prompt = new Prompt(table, queue);
    this.onKey = isDealt ? listen(table, queue, this.keypad, commands) : () => {};
    this.title = h("h1.grow");
    this.dealer = button("", () => signIn(table, queue), "quiet");
    this.shoe = button(_("New shoe"), () => this.shoe.ariaDisabled !== "true" && letters.w());
    this.patrons = button(_("Patrons"), letters.v);
    const bar = h(
      "header.bar",
      this.title,
      isDealt && this.keypad.deckKey,
      this.dealer,
      isDealt && this.shoe,
      table.state.equipment.patrons && this.patrons,
      button(_("Buy-in"), letters.y),
      isDealt && button(_("Last rounds"), letters.l),
      isDealt && button(_("Fix"), letters.f),
      help.key,
      button(_("More"), letters.m),
    );
    this.elements = [bar, h("main", this.felt.element, this.prompt.element, isDealt && this.keypad.element)];
  }

  async editBets(seat) {
    const { table, queue } = this;
    const { state } = table;
    if (!table.behind && state.round?.status === "open") return changeBets(table, queue, state.round, seat);
    const onChange = (bets) => ((table.bets = bets), table.changed());
    const bets = await editBets(state, table.bets ?? [], seat, { label: _("Deal"), onChange });
    if (bets) queue.add("rounds", { bets });
  }

  async #chooseBehind(seat) {
    const { state, behind, bets } = this.table;
    const own = (each) => each.seat === seat && isBehind(each);
    const plays = behind
      ? behindChoices(seat, (bets ?? []).filter(own)).map((play) => [entryName(play), play])
      : state.next.offers.filter(own).map((offer) => {
          const label = `${spotName(offer.spot)}: ${entryName(offer.action)} ${money(offer.amount)}`;
          return [label, `${offer.action}:${address(offer)}`];
        });
    const play = plays.length > 0 && (await choose(_("Seat {seat}", { seat }), plays));
    if (play) this.keypad.play(play);
  }

  draw() {
    const { state, behind, lagging, relief } = this.table;
    const { min_bet, max_bet } = state.limits;
    redraw(this.title, [state.limits, state.round?.id], () => [
      state.equipment.training ? h("span.training", _("{table} (training)", { table: state.table })) : state.table,
      h("small", _("{low} to {high}", { low: money(min_bet), high: money(max_bet) })),
    ]);
    this.dealer.textContent = relief ? _("Dealer {number}", { number: relief }) : (state.dealer?.name ?? _("No dealer"));
    const mayShuffle = state.round?.status !== "open";
    this.shoe.ariaDisabled = String(!mayShuffle && !behind);
    this.shoe.classList.toggle("dim", !mayShuffle && !lagging);
    this.shoe.classList.toggle("go", mayShuffle && state.next.shuffle && !lagging);
    this.patrons.classList.toggle("go", wantsAttention(this.table));
    for (const part of [this.felt, this.keypad, this.prompt, this.help]) part.draw();
    this.#askForApproval();
    this.#warnOfRefusal();
    this.#dealWaitingCard();
    this.#showCorrectionOfLastRound();
  }

  #showCorrectionOfLastRound() {
    const [before, now] = [this.#previous, this.table.state.previous_round];
    this.#previous = now;
    if (now && now.id === this.table.realId(before?.id) && now.step !== before.step) showCorrectedRound(this.table.state);
  }

  // With every tap sent, no decision can be on its way that belongs before the reader's card.
  #dealWaitingCard() {
    const { behind, state } = this.table;
    const [waiting] = state.strays;
    const turn = JSON.stringify([waiting?.id, state.at]);
    if (!behind && waiting?.follows && this.#dealt !== turn) {
      this.#dealt = turn;
      this.queue.add("strays", { fate: "deal" }, {}, { isAutomatic: true });
    }
  }

  // The server's refusal may be hours away, and would then hold up every tap behind it.
  #warnOfRefusal() {
    const { hasQueued, isAssisted, forecast, taps } = this.table;
    const refusal = hasQueued && isAssisted && forecast.expectedRefusal;
    if (refusal?.tap?.isDoubted && refusal.tap === taps.at(-1) && this.#warnedOf !== refusal.tap.key) {
      this.#warnedOf = refusal.tap.key;
      resolveExpectedRefusal(this.table, this.queue, refusal);
    }
  }

  // Opens the approval sheet unasked, if the dealer is waiting on that tap anyway.
  #askForApproval() {
    const { taps, stop } = this.table;
    const waits = stop && (taps.length === 1 || stop.code === "pin-again") && wantsApproval(stop) && !["calling", "declined"].includes(stop.code);
    if (waits && this.#asked !== taps[0].key && !document.querySelector("dialog")) {
      this.#asked = taps[0].key;
      approve(this.table, this.queue);
    }
  }
}
