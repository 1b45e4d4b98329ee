// A scanner that types its code and Enter, wherever the focus happens to be.
//
// Half of 0113 is 01, which may be another card. So a code counts as whole only if it came in one
// run. Any other is posted as broken, which holds the table until the dealer has typed the card.

const STALL = 1000; // ms between two keys, after which a code is no longer one run
const BURST = 50; // ms between a scanner's keys at most, which tells it from a person in a field
const LONGEST = 200;
const BROKEN = "\ufffd"; // stands for what may be missing, so that the code matches no card
const AIM_PREFIX = /^\][a-z][0-9a-z](?=.)/i; // a scanner's name for the kind of barcode

export class Scanner {
  #runs = []; // the keys since the last code, divided where they paused

  constructor(post) {
    this.post = post;
  }

  hear(event) {
    const { key, timeStamp: time } = event;
    const field = event.target.matches("input") ? event.target : null;
    // What a person typed into a sheet that has since closed is no part of any code.
    this.#runs = this.#runs.filter((run) => !run.field || run.field.isConnected || time - run.time < STALL);
    const last = this.#runs.at(-1);
    const goesOn = last && time - last.time <= (field ? BURST : STALL);
    if (key === "Escape") this.#runs = [];
    else if (key === "Enter") this.#end(event, field, goesOn);
    else if (key.length === 1 && (goesOn || key !== " ")) {
      if (goesOn) Object.assign(last, { text: last.text + key, time });
      else this.#runs.push({ text: key, began: time, time, field, before: field?.value });
      if (!field) event.preventDefault();
    }
  }

  #end(event, field, goesOn) {
    const runs = this.#runs;
    const last = runs.at(-1);
    const isScanned = (run) => !run.field || run.text.length > 1;
    this.#runs = [];
    if (field && !(goesOn && isScanned(last))) {
      this.#runs = runs.filter((run) => !run.field); // a person's Enter, which is the form's
      return;
    }
    // A single key in a field is a person's, unless it came so shortly before that it may not be.
    const mayBeScanned = (run) => isScanned(run) || (isScanned(last) && last.began - run.time < STALL);
    const parts = runs.filter(mayBeScanned);
    if (!parts.length) return;
    event.preventDefault();
    if (field && last.field) last.field.value = last.before;
    const isWhole = parts.length === 1 && parts[0] === last && goesOn && last.text.length <= LONGEST;
    // What went into a field before the last run may be a PIN, so it is never sent.
    const text = parts.filter((run) => !run.field || run === last).map((run) => run.text).join("").replace(AIM_PREFIX, "");
    this.post(isWhole ? text : text.slice(0, LONGEST - 1) + BROKEN);
  }
}
