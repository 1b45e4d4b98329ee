// Play that the rules forbid, and sentences that are translated when they are shown.

/** @typedef {Record<string, string | number | bigint | null | undefined>} Values A bigint is money. */

export class Phrase {
  /** @param {string} template @param {Values} values */
  constructor(template, values = {}) {
    this.template = template;
    this.values = values;
  }
}

/** It is no Error, since lighting the keys makes many of these and none needs a stack. */
export class Refusal {
  /** @param {string} code @param {string} template @param {Values} values */
  constructor(code, template, values = {}) {
    this.code = code;
    this.phrase = new Phrase(template, values);
  }
}

/** A rule, an entry or an amount that this copy of the engine cannot read. */
export class Malformed extends Error {}
