// Plays rounds through the tablet's engine, and says after each step what `test_engine.py` does.
async (batch) => {
  const names = ["corrections", "money", "notation", "prompts", "refusals", "round", "rules", "settlement", "shoe", "story"];
  const engine = Object.assign({}, ...(await Promise.all(names.map((name) => import(`/static/blackjack/${name}.js`)))));

  function told({ round, dropped }) {
    const { decimals } = round.rules;
    const words = (entries) => entries.map((entry) => engine.formatStep(entry, decimals));
    const { expects, prompt, seat, hand, actions, ranks, faceDown, suit } = engine.nextOf(round);
    return [
      [expects, said(prompt, decimals), seat, hand, suit && [suit.seat, suit.rank, suit.hand, suit.place]],
      [words(actions), ranks.join(""), faceDown],
      round.payouts().map((line) => Object.values(engine.asData(line, decimals))),
      round.felt.hands.map(({ cards, total, soft, standing }) => [cards, total, soft, standing]),
      [round.dealerShows(), round.isOver, round.steps, words(dropped)],
      [round.shoe.dealt, round.shoe.held, engine.isSpent({ dealt: 13 * round.shoe.dealt }, round.rules)],
    ];
  }

  const said = ({ template, values }, decimals) =>
    template.replace(/{(\w+)}/g, (_all, name) => (typeof values[name] === "bigint" ? engine.formatAmount(values[name], decimals) : values[name]));

  function played({ rules: data, decimals, version, bets, steps }) {
    const rules = engine.parseRules(data, decimals);
    let round = engine.Round.begin(rules, engine.parseStep(bets, decimals).bets, undefined, version);
    const all = steps.map((step) => {
      try {
        const after = engine.after(round, engine.parseStep(step, decimals));
        round = after.round;
        return told(after);
      } catch (refusal) {
        if (!(refusal instanceof engine.Refusal)) throw refusal;
        return [refusal.code, said(refusal.phrase, decimals)];
      }
    });
    const story = engine.lines(round).map(({ entry, seat, hand, isHole, isHit }) => [engine.formatStep(entry, decimals), seat, hand, isHole, isHit]);
    return [...all, story];
  }

  return JSON.stringify(JSON.parse(batch).map(played));
}
