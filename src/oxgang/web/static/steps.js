/** The changes that the referee asks for, done in the order asked. @import {Entry} from "./types.js" */
import { clickedAgain } from "./clicks.js";

/** @param {Entry | null} entry */
const isFree = (entry) => !!entry && !entry.hours && !entry.dice.length && !entry.rolls.length && !entry.roll_count;

/** Done twice, these would leave the players knowing it after one Undo. @param {Entry | null} entry */
const tells = (entry) => /^(show|hide)/.test(entry?.action ?? "");

export class Steps {
  #waiting = 0;
  #round = 0;
  /** @type {{said: string, done: Promise<Entry | null>}} */
  #last = { said: "", done: Promise.resolve(null) };

  get busy() {
    return this.#waiting > 0;
  }

  /** When all that has been asked for is over. */
  get over() {
    return this.#last.done;
  }

  /**
   * Do `work` after the others. Returns null, without doing it, if it repeats in haste one that cost time or dice, or showed or hid.
   * @param {string} said What tells it from other changes. @param {boolean} canCost @param {() => Promise<Entry | null>} work
   */
  add(said, canCost, work) {
    const [before, round] = [this.#last.done, this.#round];
    const doubled = canCost && clickedAgain();
    const hasty = said === this.#last.said && (doubled || (canCost && this.busy));
    // A switch has turned round by a double click's second half, which would take back what the first one showed.
    const slipped = (/** @type {Entry | null} */ entry) =>
      (hasty && !isFree(entry)) || ((hasty || doubled) && tells(entry));
    this.#waiting++;
    const done = before
      .then((entry) => (round !== this.#round || slipped(entry) ? null : work()))
      .finally(() => this.#waiting--);
    const failed = () => {
      this.dropWaiting();
      return null;
    };
    this.#last = { said, done: done.catch(failed) };
    return done;
  }

  /** Those waiting were asked for on the strength of a change that has not gone through. */
  dropWaiting() {
    this.#round++;
  }
}
